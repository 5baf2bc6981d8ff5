package io.millrace.excel;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.millrace.api.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.codehaus.stax2.XMLStreamReader2;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads and writes the XML of a workbook's parts, with no DTDs and to a limited depth. Elements go by their local names. */
final class Xml {
    private static final int DEEPEST = 100;
    private static final int LONGEST_TEXT = 1 << 20;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private Xml() {}

    static XMLStreamReader2 reader(InputStream input) throws XMLStreamException {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, DEEPEST);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, LONGEST_TEXT);
        return (XMLStreamReader2) factory.createXMLStreamReader(input);
    }

    /** Moves to the start of the next element of a name, or returns false at the end of the part. */
    static boolean seek(XMLStreamReader2 xml, String name) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT
                    && xml.getLocalName().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Reads a string that may be in runs of several fonts, without its phonetic guide. */
    static String richText(XMLStreamReader2 xml) throws XMLStreamException {
        String text = "";
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            switch (xml.getLocalName()) {
                case "t" -> text = text.concat(unescape(xml.getElementText()));
                case "r" -> text = text.concat(richText(xml));
                default -> xml.skipElement();
            }
            if (text.length() > LONGEST_TEXT) {
                throw new XMLStreamException("a cell has more than " + Wording.count(LONGEST_TEXT, "character"));
            }
        }
        return text;
    }

    /** Workbooks spell what XML cannot hold as in _x0007_. */
    static String unescape(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    static void escape(String text, StringBuilder into) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '&' || c == '<' || c == '>' || c == '\r') {
                into.append("&#").append((int) c).append(';');
            } else if ((c < ' ' && c != '\t' && c != '\n') || c >= 0xFFFE || (c == '_' && startsEscape(text, i))) {
                into.append("_x")
                        .append(HexFormat.of().withUpperCase().toHexDigits(c))
                        .append('_');
            } else {
                into.append(c);
            }
        }
    }

    /** Whatever follows the digit, since some readers take short codes, and the closing _ may come from the next escape. */
    private static boolean startsEscape(String text, int at) {
        return at + 2 < text.length() && text.charAt(at + 1) == 'x' && HexFormat.isHexDigit(text.charAt(at + 2));
    }

    static Element parse(InputStream input) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", DEEPEST);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return builder.parse(input).getDocumentElement();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    static void write(Element root, OutputStream output) throws IOException {
        try {
            root.getOwnerDocument().setXmlStandalone(true);
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(root.getOwnerDocument()), new StreamResult(output));
        } catch (TransformerException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Returns the elements at a path of names below a parent. */
    static List<Element> children(Element parent, String... path) {
        List<Element> found = List.of(parent);
        for (String name : path) {
            List<Element> below = new ArrayList<>();
            for (Element each : found) {
                for (Node node = each.getFirstChild(); node != null; node = node.getNextSibling()) {
                    if (node instanceof Element child && name.equals(child.getLocalName())) {
                        below.add(child);
                    }
                }
            }
            found = below;
        }
        return found;
    }

    /** Adds a last child in the parent's namespace. Takes the names and values of its attributes in turn. */
    static Element add(Element parent, String name, String... attributes) {
        String prefix = parent.getPrefix() == null ? "" : parent.getPrefix() + ":";
        Element child = parent.getOwnerDocument().createElementNS(parent.getNamespaceURI(), prefix + name);
        for (int i = 0; i < attributes.length; i += 2) {
            child.setAttributeNS(null, attributes[i], attributes[i + 1]);
        }
        parent.appendChild(child);
        return child;
    }

    static void remove(Element element) {
        element.getParentNode().removeChild(element);
    }
}

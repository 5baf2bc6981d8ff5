package io.millrace.web.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.millrace.api.MillraceException;
import io.millrace.web.record.Document;
import io.millrace.web.record.Limits;
import java.io.CharConversionException;
import java.io.InputStream;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** A parser that reads nothing but its document: no DTD is fetched or obeyed, so no entity is expanded. */
final class XmlCursor {
    private static final XMLInputFactory FACTORY = factory();

    private final Document document;
    private final boolean keepPrefixes;
    private final XMLStreamReader reader;

    XmlCursor(Document document, InputStream content, boolean keepPrefixes) {
        this.document = document;
        this.keepPrefixes = keepPrefixes;
        try {
            this.reader = FACTORY.createXMLStreamReader(content);
        } catch (XMLStreamException failure) {
            throw fault(1, explain(failure));
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Limits.RECORD_BYTES);
        return factory;
    }

    /** Moves on, and returns one of the {@link XMLStreamConstants}. */
    int next() {
        try {
            return reader.next();
        } catch (XMLStreamException failure) {
            throw fault(
                    failure.getLocation() == null
                            ? line()
                            : failure.getLocation().getLineNumber(),
                    explain(failure));
        }
    }

    /** Moves to the root element, and returns its name. */
    String root() {
        int event = next();
        while (event != XMLStreamConstants.START_ELEMENT) {
            event = next();
        }
        if (reader.getLocalName().equalsIgnoreCase("html") && namespace().isEmpty()) {
            throw fault(line(), "It is an HTML page, not XML data.");
        }
        return name();
    }

    /** For what the current event holds. Move only through {@link #next}. */
    XMLStreamReader current() {
        return reader;
    }

    String name() {
        return spell(reader.getPrefix(), reader.getLocalName());
    }

    String namespace() {
        return Objects.requireNonNullElse(reader.getNamespaceURI(), "");
    }

    String spell(@Nullable String prefix, String localName) {
        return keepPrefixes && prefix != null && !prefix.isEmpty() ? prefix + ":" + localName : localName;
    }

    boolean keepsPrefixes() {
        return keepPrefixes;
    }

    long line() {
        return reader.getLocation().getLineNumber();
    }

    MillraceException fault(long line, String reason) {
        return new MillraceException(document.name() + ", line " + line + ": " + reason);
    }

    private static String explain(XMLStreamException failure) {
        String words = String.valueOf(failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("\\p{Cntrl}", " ")
                .replaceFirst("[. ]*$", ".");
        if (words.contains("Element Depth")) {
            return Limits.TOO_DEEP;
        }
        if (words.startsWith("Undeclared general entity")) {
            return words + " Entities of a DTD or of HTML are never expanded; write the text itself.";
        }
        if (words.contains("EOF") || words.contains("end of input")) {
            return "The XML ends before its root element does. It may be empty or cut short.";
        }
        if (failure.getCause() instanceof CharConversionException) {
            return "Near here or further on, it is not in the encoding that it declares, which by default is UTF-8."
                    + " Correct the declaration, or save it as UTF-8.";
        }
        return "It is not well-formed XML. " + words;
    }
}

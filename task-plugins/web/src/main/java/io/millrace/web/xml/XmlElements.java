package io.millrace.web.xml;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.web.record.Limits;
import io.millrace.web.record.Node;
import io.millrace.web.record.Parcel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;

/** Parses elements into nodes. Attributes and child elements are fields, and children of one name are a list. */
final class XmlElements {
    private final XmlCursor cursor;

    /** All text of the record so far, so that an element of mixed content can have its children's words in place. */
    private final StringBuilder text = new StringBuilder();

    private long weight;

    XmlElements(XmlCursor cursor) {
        this.cursor = cursor;
    }

    /** Reads the element at whose start the cursor is. */
    Parcel.Parsed read() {
        long line = cursor.line();
        weight = 0;
        text.setLength(0);
        Node node = element();
        return new Parcel.Parsed(line, weight, node);
    }

    private Node element() {
        XMLStreamReader current = cursor.current();
        Map<String, Node> fields = new LinkedHashMap<>();
        boolean nil = readAttributes(fields);
        Map<String, String> namespaces = new HashMap<>();
        int start = text.length();
        boolean hasOwnText = false;
        for (int event = cursor.next(); event != XMLStreamConstants.END_ELEMENT; event = cursor.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                String name = cursor.name();
                String earlier = namespaces.put(name, cursor.namespace());
                if (earlier != null && !earlier.equals(cursor.namespace())) {
                    throw clash(name);
                }
                weigh(Limits.BYTES_PER_VALUE + name.length());
                fields.merge(name, element(), XmlElements::append);
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                weigh(current.getTextLength());
                text.append(current.getTextCharacters(), current.getTextStart(), current.getTextLength());
                hasOwnText |= !current.isWhiteSpace();
            }
        }
        String own = null;
        if (hasOwnText || (namespaces.isEmpty() && !nil)) {
            own = text.substring(start);
            weigh(namespaces.isEmpty() ? 0 : own.length());
        }
        return new Node(Node.Kind.ELEMENT, own, fields.isEmpty() ? Map.of() : fields, List.of());
    }

    /** Returns whether the element is marked as nil. */
    private boolean readAttributes(Map<String, Node> fields) {
        XMLStreamReader current = cursor.current();
        boolean nil = false;
        for (int i = 0; i < current.getAttributeCount(); i++) {
            String local = current.getAttributeLocalName(i);
            String value = current.getAttributeValue(i);
            boolean ofSchema = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(current.getAttributeNamespace(i));
            if (ofSchema && local.equals("nil")) {
                nil = value.strip().equals("true") || value.strip().equals("1");
            } else if (!ofSchema || local.equals("type")) {
                // xsi:type often stands beside an attribute "type" of the document's own.
                String name = ofSchema ? "xsi:type" : cursor.spell(current.getAttributePrefix(i), local);
                weigh(Limits.BYTES_PER_VALUE + name.length() + value.length());
                if (fields.put(Node.ATTRIBUTE + name, Node.plain(Node.Kind.ELEMENT, value)) != null) {
                    throw clash(name);
                }
            }
        }
        return nil;
    }

    private static Node append(Node earlier, Node next) {
        Node list = earlier.kind() == Node.Kind.LIST ? earlier : Node.list(new ArrayList<>(List.of(earlier)));
        list.items().add(next);
        return list;
    }

    private MillraceException clash(String name) {
        return cursor.fault(
                cursor.line(),
                "Two fields named " + Wording.quote(name) + " are of different namespaces. "
                        + (cursor.keepsPrefixes()
                                ? "Give one a prefix."
                                : "Turn on \"keepPrefixes\" to tell them apart."));
    }

    private void weigh(int bytes) {
        weight += bytes;
        if (weight > Limits.RECORD_BYTES) {
            throw cursor.fault(cursor.line(), Limits.TOO_LARGE);
        }
    }
}

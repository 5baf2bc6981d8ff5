package io.millrace.web.xml;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.LargeAllocations;
import io.millrace.web.record.RecordGroup;
import io.millrace.web.record.RecordLimits;
import io.millrace.web.record.RecordNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;

/**
 * Parses XML elements into {@link RecordNode} trees. Attributes and child elements become fields, and repeated children
 * become a list.
 */
final class XmlNodeParser {
    private final XmlCursor cursor;

    /** All text of the record so far, so that an element of mixed content can have its children's words in place. */
    private final StringBuilder text = new StringBuilder();

    private long estimatedBytes;

    XmlNodeParser(XmlCursor cursor) {
        this.cursor = cursor;
    }

    /** Reads the element at whose start the cursor is. */
    RecordGroup.Parsed read() {
        long line = cursor.line();
        estimatedBytes = 0;
        text.setLength(0);
        RecordNode node = element();
        return new RecordGroup.Parsed(line, estimatedBytes, node);
    }

    private RecordNode element() {
        XMLStreamReader current = cursor.current();
        // Most elements hold only text, and need no maps.
        Map<String, RecordNode> fields = current.getAttributeCount() == 0 ? Map.of() : new LinkedHashMap<>();
        boolean nil = readAttributes(fields);
        Map<String, String> namespaces = null;
        int start = text.length();
        boolean hasOwnText = false;
        for (int event = cursor.next(); event != XMLStreamConstants.END_ELEMENT; event = cursor.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                if (namespaces == null) {
                    namespaces = new HashMap<>();
                    fields = new LinkedHashMap<>(fields);
                }
                String name = cursor.name();
                String earlier = namespaces.put(name, cursor.namespace());
                if (earlier != null && !earlier.equals(cursor.namespace())) {
                    throw clash(name);
                }
                addSize(RecordLimits.BYTES_PER_VALUE + name.length());
                fields.merge(name, child(name), XmlNodeParser::append);
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                addSize(current.getTextLength());
                text.append(current.getTextCharacters(), current.getTextStart(), current.getTextLength());
                hasOwnText = hasOwnText || !current.isWhiteSpace();
            }
        }
        String own = null;
        if (hasOwnText || (namespaces == null && !nil)) {
            own = text.substring(start);
            addSize(namespaces == null ? 0 : own.length());
        }
        return new RecordNode(RecordNode.Kind.ELEMENT, own, fields.isEmpty() ? Map.of() : fields, List.of());
    }

    private RecordNode child(String name) {
        long before = estimatedBytes;
        try {
            return element();
        } catch (OutOfMemoryError e) {
            if (estimatedBytes - before > LargeAllocations.FREE_BYTES) {
                throw RecordLimits.doesNotFit(name);
            }
            throw e;
        }
    }

    /** Returns whether the element is marked as nil. */
    private boolean readAttributes(Map<String, RecordNode> fields) {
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
                String name = ofSchema ? "xsi:type" : cursor.qualifiedName(current.getAttributePrefix(i), local);
                addSize(RecordLimits.BYTES_PER_VALUE + name.length() + value.length());
                if (fields.put(RecordNode.ATTRIBUTE + name, RecordNode.plain(RecordNode.Kind.ELEMENT, value)) != null) {
                    throw clash(name);
                }
            }
        }
        return nil;
    }

    private static RecordNode append(RecordNode earlier, RecordNode next) {
        RecordNode list =
                earlier.kind() == RecordNode.Kind.LIST ? earlier : RecordNode.list(new ArrayList<>(List.of(earlier)));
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

    private void addSize(int bytes) {
        estimatedBytes += bytes;
        LargeAllocations.beforeValue(estimatedBytes);
        if (estimatedBytes > RecordLimits.MAX_RECORD_BYTES) {
            throw cursor.fault(cursor.line(), RecordLimits.TOO_LARGE);
        }
    }
}

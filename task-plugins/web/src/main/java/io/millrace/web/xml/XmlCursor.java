package io.millrace.web.xml;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.LargeAllocations;
import io.millrace.toolkit.xml.XmlException;
import io.millrace.toolkit.xml.XmlStream;
import io.millrace.web.record.RecordLimits;
import java.io.InputStream;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a streaming XML reader for one document, and adds the document's name and the line to its errors. DTDs are
 * ignored, so no entity is expanded.
 */
public final class XmlCursor {
    private final String documentName;
    private final boolean keepPrefixes;
    private final XMLStreamReader reader;

    XmlCursor(String documentName, InputStream content, boolean keepPrefixes) {
        this.documentName = documentName;
        this.keepPrefixes = keepPrefixes;
        try {
            this.reader = XmlStream.open(content, RecordLimits.MAX_RECORD_BYTES);
        } catch (XMLStreamException failure) {
            throw fault(1, new XmlException(failure).reason());
        }
    }

    /** Moves on, and returns one of the {@link XMLStreamConstants}. */
    public int next() {
        try {
            return reader.next();
        } catch (XMLStreamException failure) {
            XmlException worded = new XmlException(failure);
            throw fault(worded.line() == 0 ? line() : worded.line(), worded.reason());
        }
    }

    /** Moves to the root element, and returns its name. */
    public String root() {
        int event = next();
        while (event != XMLStreamConstants.START_ELEMENT) {
            event = next();
        }
        if (reader.getLocalName().equalsIgnoreCase("html") && namespace().isEmpty()) {
            throw fault(line(), "It is an HTML page, not XML data.");
        }
        return name();
    }

    /** Moves to the end of the current element, and collects all its text if asked to. */
    public void skip(@Nullable StringBuilder text) {
        int depth = 1;
        while (depth > 0) {
            int event = next();
            depth += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            if (text != null && isText(event)) {
                appendText(text);
            }
        }
    }

    public static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
    }

    /** Adds the current text to a value, which must not outgrow a record. */
    public void appendText(StringBuilder value) {
        LargeAllocations.beforeValue((long) value.length() + reader.getTextLength());
        value.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        if (value.length() > RecordLimits.MAX_RECORD_BYTES) {
            String limit = Wording.count(RecordLimits.MAX_RECORD_BYTES, "character");
            throw fault(line(), "A value is longer than the limit of " + limit + ".");
        }
    }

    /** Returns the underlying reader, to inspect the current event. Advance only through {@link #next}. */
    public XMLStreamReader current() {
        return reader;
    }

    public String name() {
        return qualifiedName(reader.getPrefix(), reader.getLocalName());
    }

    public String namespace() {
        return Objects.requireNonNullElse(reader.getNamespaceURI(), "");
    }

    String qualifiedName(@Nullable String prefix, String localName) {
        return keepPrefixes && prefix != null && !prefix.isEmpty() ? prefix + ":" + localName : localName;
    }

    boolean keepsPrefixes() {
        return keepPrefixes;
    }

    public long line() {
        return reader.getLocation().getLineNumber();
    }

    public MillraceException fault(long line, String reason) {
        return new MillraceException(documentName + ", line " + line + ": " + reason);
    }
}

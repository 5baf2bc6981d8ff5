package io.millrace.web.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.LargeAllocations;
import io.millrace.web.record.RecordGroup;
import io.millrace.web.record.RecordLimits;
import io.millrace.web.record.RecordNode;
import io.millrace.web.record.SourceDocument;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Parses JSON values into {@link RecordNode} trees within the size limits, and turns Jackson's errors into messages for
 * the user.
 */
final class JsonNodeParser {
    static final JsonFactory FACTORY = JsonFactory.builder()
            // Keys may be data, such as ids, of which there is no end.
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(new Constraints())
            .build();

    /** Matches the end of a Jackson message that refers to Jackson's own settings. */
    private static final Pattern ADVICE = Pattern.compile(
            "(?s)(: enable `| \\((not recognized as|consider enabling|start marker|for \\w+ starting)|, from `).*");

    private final JsonParser parser;
    private long estimatedBytes;

    JsonNodeParser(JsonParser parser) {
        this.parser = parser;
    }

    /** Creates a parser. An empty document is refused, because it is more likely a failed export than an empty list. */
    static JsonParser open(SourceDocument document, InputStream content) throws IOException {
        if (document.size() == 0) {
            throw new MillraceException(document.name() + " is empty. JSON with no records is [].");
        }
        return FACTORY.createParser(content);
    }

    /** Reads the value that starts at the parser's current token. */
    RecordGroup.Parsed read() throws IOException {
        long line = parser.currentTokenLocation().getLineNr();
        estimatedBytes = 0;
        RecordNode node = value();
        return new RecordGroup.Parsed(line, estimatedBytes, node);
    }

    private RecordNode value() throws IOException {
        addSize(RecordLimits.BYTES_PER_VALUE);
        return switch (parser.currentToken()) {
            case START_OBJECT -> object();
            case START_ARRAY -> list();
            case VALUE_STRING -> plain(RecordNode.Kind.STRING);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> plain(RecordNode.Kind.NUMBER);
            case VALUE_TRUE, VALUE_FALSE -> plain(RecordNode.Kind.BOOLEAN);
            default -> RecordNode.NULL;
        };
    }

    private RecordNode plain(RecordNode.Kind kind) throws IOException {
        String text;
        try {
            text = parser.getText();
        } catch (OutOfMemoryError e) {
            JsonStreamContext around = parser.getParsingContext();
            while (around.inArray()) {
                around = around.getParent();
            }
            throw RecordLimits.doesNotFit(Objects.requireNonNullElse(around.getCurrentName(), ""));
        }
        addSize(text.length());
        return RecordNode.plain(kind, text);
    }

    private RecordNode object() throws IOException {
        Map<String, RecordNode> fields = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            addSize(key.length());
            parser.nextToken();
            if (fields.put(key, value()) != null) {
                throw new UnsupportedJsonException(
                        parser, "An object has the key " + Wording.quote(key) + " twice. Remove one.");
            }
        }
        return RecordNode.object(fields);
    }

    private RecordNode list() throws IOException {
        List<RecordNode> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value());
        }
        return RecordNode.list(items);
    }

    private void addSize(int bytes) throws UnsupportedJsonException {
        estimatedBytes += bytes;
        LargeAllocations.beforeValue(estimatedBytes);
        if (estimatedBytes > RecordLimits.MAX_RECORD_BYTES) {
            throw new UnsupportedJsonException(parser, RecordLimits.TOO_LARGE);
        }
    }

    /** Jackson checks a string's length each time that its buffer grows, which is the time to wait for room. */
    private static final class Constraints extends StreamReadConstraints {
        Constraints() {
            super(
                    RecordLimits.MAX_DEPTH,
                    DEFAULT_MAX_DOC_LEN,
                    DEFAULT_MAX_NUM_LEN,
                    RecordLimits.MAX_RECORD_BYTES,
                    DEFAULT_MAX_NAME_LEN,
                    DEFAULT_MAX_TOKEN_COUNT);
        }

        @Override
        public void validateStringLength(int length) throws StreamConstraintsException {
            super.validateStringLength(length);
            LargeAllocations.beforeValue(length);
        }
    }

    /** Signals well-formed JSON that is refused, for a duplicate key or an oversized record. */
    private static final class UnsupportedJsonException extends JsonParseException {
        UnsupportedJsonException(JsonParser parser, String message) {
            super(parser, message);
        }
    }

    /** Returns sentences for the user. */
    static String explain(IOException failure) {
        String words = String.valueOf(
                failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage());
        if (failure instanceof UnsupportedJsonException) {
            return words;
        }
        if (failure instanceof StreamConstraintsException && words.contains("nesting depth")) {
            return RecordLimits.TOO_DEEP;
        }
        if (failure instanceof JsonEOFException || words.contains("end-of-input")) {
            return "The JSON ends in the middle of a value. It may have been cut short.";
        }
        if (words.contains("('<'")) {
            return "It is HTML or XML, not JSON.";
        }
        if (words.contains("UTF-8") || failure instanceof CharConversionException) {
            return "It is not JSON in UTF-8. Check the kind of file, or save it in that encoding.";
        }
        String plain = ADVICE.matcher(words).replaceFirst("").replaceAll("\\p{Cntrl}", " ");
        return "It is not valid JSON. " + plain + (plain.contains("(") && !plain.contains(")") ? ")." : ".");
    }

    static MillraceException fault(SourceDocument document, JsonParser parser, IOException failure) {
        JsonLocation place = parser.currentLocation();
        return fault(document, place.getLineNr(), place.getColumnNr(), failure);
    }

    static MillraceException fault(SourceDocument document, long line, long column, IOException failure) {
        return new MillraceException(
                document.name() + ", line " + line + ", character " + column + ": " + explain(failure), failure);
    }
}

package io.millrace.web.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.web.record.Document;
import io.millrace.web.record.Limits;
import io.millrace.web.record.Node;
import io.millrace.web.record.Parcel;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Parses JSON values into nodes, within the limits, and words what is wrong with them. */
final class JsonValues {
    static final JsonFactory FACTORY = JsonFactory.builder()
            // Keys may be data, such as ids, of which there is no end.
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.DEPTH)
                    .maxStringLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    /** Where the parser's messages go on to speak of its own settings. */
    private static final Pattern ADVICE = Pattern.compile(
            "(?s)(: enable `| \\((not recognized as|consider enabling|start marker|for \\w+ starting)|, from `).*");

    private final JsonParser parser;
    private long weight;

    JsonValues(JsonParser parser) {
        this.parser = parser;
    }

    /** An empty document is no JSON, and more likely a failed export than an empty list. */
    static JsonParser open(Document document, InputStream content) throws IOException {
        if (document.size() == 0) {
            throw new MillraceException(document.name() + " is empty. JSON with no records is [].");
        }
        return FACTORY.createParser(content);
    }

    /** Reads the value that starts at the parser's current token. */
    Parcel.Parsed read() throws IOException {
        long line = parser.currentTokenLocation().getLineNr();
        weight = 0;
        Node node = value();
        return new Parcel.Parsed(line, weight, node);
    }

    private Node value() throws IOException {
        weigh(Limits.BYTES_PER_VALUE);
        return switch (parser.currentToken()) {
            case START_OBJECT -> object();
            case START_ARRAY -> list();
            case VALUE_STRING -> plain(Node.Kind.STRING);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> plain(Node.Kind.NUMBER);
            case VALUE_TRUE, VALUE_FALSE -> plain(Node.Kind.BOOLEAN);
            default -> Node.NULL;
        };
    }

    private Node plain(Node.Kind kind) throws IOException {
        String text = parser.getText();
        weigh(text.length());
        return Node.plain(kind, text);
    }

    private Node object() throws IOException {
        Map<String, Node> fields = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            weigh(key.length());
            parser.nextToken();
            if (fields.put(key, value()) != null) {
                throw new Refusal(parser, "An object has the key " + Wording.quote(key) + " twice. Remove one.");
            }
        }
        return Node.object(fields);
    }

    private Node list() throws IOException {
        List<Node> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value());
        }
        return Node.list(items);
    }

    private void weigh(int bytes) throws Refusal {
        weight += bytes;
        if (weight > Limits.RECORD_BYTES) {
            throw new Refusal(parser, Limits.TOO_LARGE);
        }
    }

    /** Well-formed JSON that cannot be read all the same. */
    private static final class Refusal extends JsonParseException {
        Refusal(JsonParser parser, String message) {
            super(parser, message);
        }
    }

    /** Returns sentences for the user. */
    static String explain(IOException failure) {
        String words = String.valueOf(
                failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage());
        if (failure instanceof Refusal) {
            return words;
        }
        if (failure instanceof StreamConstraintsException && words.contains("nesting depth")) {
            return Limits.TOO_DEEP;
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

    static MillraceException fault(Document document, JsonParser parser, IOException failure) {
        JsonLocation place = parser.currentLocation();
        return new MillraceException(
                document.name() + ", line " + place.getLineNr() + ", character " + place.getColumnNr() + ": "
                        + explain(failure),
                failure);
    }
}

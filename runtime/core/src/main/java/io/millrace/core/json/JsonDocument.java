package io.millrace.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.millrace.api.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Parsed JSON that remembers where each key and list item stands. */
public final class JsonDocument {
    private static final int MAX_DEPTH = 250;
    private static final JsonFactory FACTORY = new JsonFactory();

    private final Json root;
    private final Place places;

    private record Place(TextPosition position, Map<String, Place> inside) {
        Place(TextPosition position) {
            this(position, new HashMap<>());
        }
    }

    private JsonDocument(Json root, Place places) {
        this.root = root;
        this.places = places;
    }

    /** Parses the bytes of a file, or throws {@link JsonSyntaxException}. */
    public static JsonDocument parse(byte[] bytes) {
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            try {
                return parse(parser);
            } catch (JsonProcessingException e) {
                JsonLocation location = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation());
                throw new JsonSyntaxException("This is not valid JSON. " + explain(e), position(location));
            }
        } catch (IOException e) {
            throw new JsonSyntaxException("This is not text. Save the file as UTF-8.", new TextPosition(1, 1));
        }
    }

    private static JsonDocument parse(JsonParser parser) throws IOException {
        if (parser.nextToken() == null) {
            throw new JsonSyntaxException("The file is empty.", new TextPosition(1, 1));
        }
        Place places = new Place(here(parser));
        Json root = value(parser, places, 0);
        if (parser.nextToken() != null) {
            throw new JsonSyntaxException(
                    "More follows the end of the JSON. Look for a } too many above.", here(parser));
        }
        return new JsonDocument(root, places);
    }

    private static Json value(JsonParser parser, Place place, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new JsonSyntaxException("The JSON is nested more than " + MAX_DEPTH + " deep.", here(parser));
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> members(parser, place, depth);
            case START_ARRAY -> array(parser, place, depth);
            case VALUE_STRING -> new Json.Text(parser.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
            case VALUE_TRUE, VALUE_FALSE -> new Json.Bool(parser.getBooleanValue());
            default -> new Json.Null();
        };
    }

    private static Json number(JsonParser parser) throws IOException {
        try {
            return new Json.Numeric(parser.getDecimalValue());
        } catch (NumberFormatException e) {
            throw new JsonSyntaxException("This number's exponent is out of range. Use a smaller one.", here(parser));
        }
    }

    private static Json members(JsonParser parser, Place place, int depth) throws IOException {
        Map<String, Json> values = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            Place inner = new Place(here(parser));
            Place first = place.inside().put(key, inner);
            if (first != null) {
                throw new JsonSyntaxException(
                        Wording.quote(key) + " also stands on line "
                                + first.position().line() + ". Rename or remove one of the two.",
                        inner.position());
            }
            parser.nextToken();
            values.put(key, value(parser, inner, depth + 1));
        }
        return new Json.Members(values);
    }

    private static Json array(JsonParser parser, Place place, int depth) throws IOException {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Place inner = new Place(here(parser));
            place.inside().put(Integer.toString(items.size()), inner);
            items.add(value(parser, inner, depth + 1));
        }
        return new Json.Array(items);
    }

    /** Jackson's messages speak of its own settings and classes; this keeps the part about the text. */
    private static String explain(JsonProcessingException e) {
        String message = e.getOriginalMessage();
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "The file ends too soon: a closing }, ] or quote is missing.";
        }
        if (message.startsWith("Unrecognized character escape")) {
            return "A backslash must be doubled. In a path, write / instead.";
        }
        if (message.startsWith("Invalid UTF-8")) {
            return "Save the file as UTF-8.";
        }
        if (message.contains("comment?")) {
            return "JSON has no comments. Use a \"description\" instead.";
        }
        if (message.matches("(?s)Unexpected character \\('[}\\]]'.*(double-quote|expected a (valid )?value).*")) {
            return "Remove the comma before this bracket, or add the missing value.";
        }
        return message.replaceAll(" \\((code \\d+[^)]*|for \\w+ starting at .*)\\)|, from `[^`]*`|: enable `.*", "")
                + ".";
    }

    private static TextPosition here(JsonParser parser) {
        return position(parser.currentTokenLocation());
    }

    private static TextPosition position(JsonLocation location) {
        return new TextPosition(Math.max(1, location.getLineNr()), Math.max(1, location.getColumnNr()));
    }

    public Json root() {
        return root;
    }

    /** Returns where the value under a path of keys and list positions stands or, if it is absent, what would hold it. */
    public TextPosition locate(List<String> pointer) {
        Place place = places;
        for (String key : pointer) {
            Place inner = place.inside().get(key);
            if (inner == null) {
                break;
            }
            place = inner;
        }
        return place.position();
    }
}

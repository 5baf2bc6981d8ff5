package io.millrace.core.checkpoint.journal;

import io.millrace.core.json.Json;
import io.millrace.core.json.JsonWriter;
import java.util.List;

/**
 * Writes nested JSON arrays straight to one line of text, as {@link JsonWriter#inline} would. A loop journals two
 * entries in each pass, and building a tree for them first would cost more than the rest of the pass.
 */
final class JsonArrayBuilder {
    private static final int USUAL_LENGTH = 160;

    private final StringBuilder line = new StringBuilder(USUAL_LENGTH).append('[');
    private boolean first = true;

    private StringBuilder next() {
        if (!first) {
            line.append(',').append(' ');
        }
        first = false;
        return line;
    }

    JsonArrayBuilder open() {
        next().append('[');
        first = true;
        return this;
    }

    JsonArrayBuilder close() {
        line.append(']');
        first = false;
        return this;
    }

    JsonArrayBuilder text(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character < ' ' || character > '~' || character == '"' || character == '\\') {
                return json(new Json.Text(text));
            }
        }
        next().append('"').append(text).append('"');
        return this;
    }

    /** Adds an array of texts. */
    JsonArrayBuilder texts(List<String> texts) {
        open();
        for (int i = 0; i < texts.size(); i++) {
            text(texts.get(i));
        }
        return close();
    }

    JsonArrayBuilder number(long number) {
        next().append(number);
        return this;
    }

    JsonArrayBuilder bool(boolean truth) {
        next().append(truth ? "true" : "false");
        return this;
    }

    JsonArrayBuilder json(Json json) {
        return raw(JsonWriter.inline(json));
    }

    /** Adds a value that is JSON text already. */
    JsonArrayBuilder raw(String json) {
        next().append(json);
        return this;
    }

    /** Closes the outermost array, and returns the line. */
    String build() {
        return line.append(']').toString();
    }
}

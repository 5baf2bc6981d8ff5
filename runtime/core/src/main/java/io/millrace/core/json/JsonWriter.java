package io.millrace.core.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Collection;
import java.util.List;

/**
 * Writes JSON so that an edit changes few lines: each key and each list item has a line of its own, except that a list of
 * numbers, and a list item that holds only scalars, stay on one. The layout never depends on the length of a value.
 */
public final class JsonWriter {
    private static final String INDENT = "  ";

    private final StringBuilder out = new StringBuilder();

    private JsonWriter() {}

    /** Returns the text of a file, with LF line ends. */
    public static String canonical(Json json) {
        JsonWriter writer = new JsonWriter();
        writer.write(json, "");
        return writer.out.append('\n').toString();
    }

    /** Returns the value on one line. */
    public static String inline(Json json) {
        return inline(json, new StringBuilder()).toString();
    }

    private static StringBuilder inline(Json json, StringBuilder line) {
        String separator = "";
        if (json instanceof Json.Members members && !members.values().isEmpty()) {
            line.append("{ ");
            for (var member : members.values().entrySet()) {
                inline(
                        member.getValue(),
                        quote(member.getKey(), line.append(separator)).append(": "));
                separator = ", ";
            }
            return line.append(" }");
        }
        if (json instanceof Json.Array array) {
            line.append('[');
            for (Json item : array.items()) {
                inline(item, line.append(separator));
                separator = ", ";
            }
            return line.append(']');
        }
        if (json instanceof Json.Text text) {
            return quote(text.value(), line);
        }
        if (json instanceof Json.Numeric number) {
            return line.append(number.value());
        }
        return line.append(
                json instanceof Json.Bool bool
                        ? Boolean.toString(bool.value())
                        : json instanceof Json.Null ? "null" : "{}");
    }

    private static StringBuilder quote(String text, StringBuilder line) {
        int at = line.append('"').length();
        JsonStringEncoder.getInstance().quoteAsString(text, line);
        while (at < line.length()) {
            int character = line.codePointAt(at);
            // Half a surrogate pair has no UTF-8 form, and would be saved as a question mark.
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                line.replace(at, at + 1, "\\u" + Integer.toHexString(character));
            }
            at += Character.charCount(character);
        }
        return line.append('"');
    }

    private void write(Json json, String indent) {
        if (json instanceof Json.Members members && !members.values().isEmpty()) {
            writeMembers(members, indent);
        } else if (json instanceof Json.Array array
                && !array.items().isEmpty()
                && !(array.items().get(0) instanceof Json.Numeric)) {
            writeItems(array.items(), indent);
        } else {
            out.append(inline(json));
        }
    }

    private void writeMembers(Json.Members members, String indent) {
        String before = "{\n";
        for (var member : members.values().entrySet()) {
            quote(member.getKey(), out.append(before).append(indent).append(INDENT))
                    .append(": ");
            write(member.getValue(), indent + INDENT);
            before = ",\n";
        }
        out.append('\n').append(indent).append('}');
    }

    private void writeItems(List<Json> items, String indent) {
        String before = "[\n";
        for (Json item : items) {
            out.append(before).append(indent).append(INDENT);
            if ((item instanceof Json.Members members
                            && allScalars(members.values().values()))
                    || (item instanceof Json.Array row && allScalars(row.items()))) {
                out.append(inline(item));
            } else {
                write(item, indent + INDENT);
            }
            before = ",\n";
        }
        out.append('\n').append(indent).append(']');
    }

    private static boolean allScalars(Collection<Json> values) {
        return values.stream().noneMatch(value -> value instanceof Json.Members || value instanceof Json.Array);
    }
}

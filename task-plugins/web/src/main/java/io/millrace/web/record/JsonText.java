package io.millrace.web.record;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;

/** Spells a part of a record as JSON, for a column that takes it whole. */
public final class JsonText {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonText() {}

    public static String of(Node node) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(node, json);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    public static void write(Node node, JsonGenerator json) throws IOException {
        if (node.kind() == Node.Kind.LIST) {
            json.writeStartArray();
            for (Node item : node.items()) {
                write(item, json);
            }
            json.writeEndArray();
        } else if (node.kind() == Node.Kind.OBJECT || !node.fields().isEmpty()) {
            json.writeStartObject();
            for (Map.Entry<String, Node> field : node.fields().entrySet()) {
                json.writeFieldName(field.getKey());
                write(field.getValue(), json);
            }
            if (node.hasValue()) {
                json.writeStringField("#text", node.text());
            }
            json.writeEndObject();
        } else if (node.text() == null) {
            json.writeNull();
        } else if (node.kind() == Node.Kind.NUMBER || node.kind() == Node.Kind.BOOLEAN) {
            json.writeRawValue(node.text());
        } else {
            json.writeString(node.text());
        }
    }
}

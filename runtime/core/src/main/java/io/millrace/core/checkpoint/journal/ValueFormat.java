package io.millrace.core.checkpoint.journal;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Table;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonFields;
import io.millrace.core.secret.SecretSubstitution;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Converts variable values to and from JSON for the checkpoint journal. A value is an array of its kind, followed by
 * alternating text and secret names, so that no secret is stored.
 */
public record ValueFormat(SecretSubstitution secrets) {
    private static final String TABLE = "table";
    private static final Map<Class<?>, DataType.Kind> KINDS =
            Arrays.stream(DataType.Kind.values()).collect(Collectors.toMap(DataType.Kind::javaType, kind -> kind));

    /** Throws {@link SecretSubstitution.UnnamedSecretException} for a value that cannot be stored. */
    Json write(@Nullable Object value) {
        if (value == null) {
            return new Json.Null();
        }
        if (value instanceof Table table) {
            return write(table);
        }
        return JsonFields.toJson(partsOf(value), Json.Text::new);
    }

    /** As {@link #write(Object)}, straight to a line. */
    void add(Object value, JsonArrayBuilder line) {
        if (value instanceof Table table) {
            line.json(write(table));
        } else {
            line.texts(partsOf(value));
        }
    }

    private List<String> partsOf(Object value) {
        DataType.Kind kind = KINDS.get(value.getClass());
        if (kind == null) {
            // An enumerator may also hand over a path, or a number of another class.
            kind = value instanceof Float
                    ? DataType.Kind.DOUBLE
                    : value instanceof Number ? DataType.Kind.DECIMAL : DataType.Kind.TEXT;
        }
        List<String> split = secrets.split(
                value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString());
        List<String> parts = new ArrayList<>(split.size() + 1);
        parts.add(kind.name());
        parts.addAll(split);
        return parts;
    }

    private Json write(Table table) {
        return new Json.Array(List.of(
                new Json.Text(TABLE),
                JsonFields.toJson(table.schema().names(), Json.Text::new),
                JsonFields.toJson(
                        table.schema().fields(),
                        field -> new Json.Text(field.type().toString())),
                JsonFields.toJson(table.rows(), row -> JsonFields.toJson(row, this::write))));
    }

    Object read(Json json) {
        List<Json> parts = ((Json.Array) json).items();
        if (parts.get(0).asText().equals(TABLE)) {
            return readTable(parts);
        }
        String text = secrets.join(parts.stream().skip(1).map(Json::asText).toList());
        return switch (DataType.Kind.valueOf(parts.get(0).asText())) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INT -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case TEXT -> text;
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text);
            case TIMESTAMP_OFFSET -> OffsetDateTime.parse(text);
            case UUID -> UUID.fromString(text);
            case BYTES -> Base64.getDecoder().decode(text);
        };
    }

    String text(Json json) {
        return (String) read(json);
    }

    private Table readTable(List<Json> parts) {
        List<String> names = JsonFields.fromJson(parts.get(1), Json::asText);
        List<Field> fields = new ArrayList<>();
        for (String type : JsonFields.fromJson(parts.get(2), Json::asText)) {
            fields.add(new Field(names.get(fields.size()), DataType.parse(type)));
        }
        return new Table(new Schema(fields), JsonFields.fromJson(parts.get(3), this::readRow));
    }

    private List<@Nullable Object> readRow(Json row) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (Json cell : ((Json.Array) row).items()) {
            cells.add(cell instanceof Json.Null ? null : read(cell));
        }
        return cells;
    }
}

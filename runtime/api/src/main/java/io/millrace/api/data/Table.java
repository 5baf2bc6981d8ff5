package io.millrace.api.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows held in a variable of type {@code table}. Immutable.
 *
 * @param rows each with an object of its {@linkplain DataType.Kind#javaType kind's class}, or null, for each column
 */
public record Table(Schema schema, List<List<@Nullable Object>> rows) {
    /** No columns and no rows, which is what such a variable starts as. */
    public static final Table EMPTY = new Table(Schema.EMPTY, List.of());

    /** Copies the rows, and refuses one that does not fit the schema. */
    public Table {
        List<List<@Nullable Object>> copies = new ArrayList<>();
        for (List<@Nullable Object> row : rows) {
            if (row.size() != schema.size()) {
                throw new ValueException("Row " + (copies.size() + 1) + " has " + row.size()
                        + " values for the columns " + schema.names() + ".");
            }
            for (int column = 0; column < row.size(); column++) {
                Object value = row.get(column);
                Field field = schema.field(column);
                if (value != null && !field.type().kind().javaType().isInstance(value)) {
                    throw new ValueException("Row " + (copies.size() + 1) + " has a "
                            + value.getClass().getSimpleName() + " in the column " + field.name() + " of type "
                            + field.type() + ".");
                }
            }
            copies.add(Collections.unmodifiableList(new ArrayList<>(row)));
        }
        rows = Collections.unmodifiableList(copies);
    }
}

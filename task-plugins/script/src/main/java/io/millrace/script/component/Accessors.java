package io.millrace.script.component;

import io.millrace.api.data.Field;
import io.millrace.script.rows.Layout;
import java.util.ArrayList;
import java.util.List;

/** The Java names and types that a script uses for its columns and outputs. */
record Accessors(List<Property> row, List<Target> directions, List<Target> newRows) {
    /** A column, at its position among the cells of its row. */
    record Property(int index, Field field, String name, boolean writable) {
        Class<?> type() {
            return switch (field.type().kind()) {
                case BOOLEAN -> boolean.class;
                case INT -> int.class;
                case LONG -> long.class;
                case DOUBLE -> double.class;
                default -> field.type().kind().javaType();
            };
        }

        /** Returns what follows get and set in the names of the cell's methods for this type. */
        String cellMethod() {
            return switch (field.type().kind()) {
                case BOOLEAN -> "Boolean";
                case INT -> "Int";
                case LONG -> "Long";
                case DOUBLE -> "Double";
                case TEXT -> "Text";
                case DECIMAL -> "Decimal";
                default -> "Object";
            };
        }
    }

    /** An output, at its position, with the columns of its own rows if it is asynchronous. */
    record Target(int index, String name, List<Property> columns) {}

    static Accessors of(Layout layout) {
        JavaNames columnNames = new JavaNames("Column");
        List<Property> row = new ArrayList<>();
        for (Layout.RowColumn column : layout.columns()) {
            Field field = column.field();
            row.add(new Property(
                    row.size(), field, columnNames.of(field.name()), column.access() != Layout.Access.READ_ONLY));
        }
        JavaNames outputNames = new JavaNames("Output");
        List<Target> directions = new ArrayList<>();
        List<Target> newRows = new ArrayList<>();
        for (int i = 0; i < layout.outputs().size(); i++) {
            Layout.Port port = layout.outputs().get(i);
            String name = outputNames.of(port.output().name());
            if (!port.synchronous()) {
                newRows.add(new Target(i, name, writable(port.output().schema().fields())));
            } else if (layout.directsRows()) {
                directions.add(new Target(i, name, List.of()));
            }
        }
        return new Accessors(row, directions, newRows);
    }

    private static List<Property> writable(List<Field> fields) {
        JavaNames names = new JavaNames("Column");
        List<Property> properties = new ArrayList<>();
        fields.forEach(field -> properties.add(new Property(properties.size(), field, names.of(field.name()), true)));
        return properties;
    }
}

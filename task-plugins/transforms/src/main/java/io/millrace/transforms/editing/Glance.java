package io.millrace.transforms.editing;

import io.millrace.api.data.Schema;
import io.millrace.designer.api.EditorContext;
import java.awt.Dimension;
import java.util.List;
import java.util.function.Function;
import javax.swing.JComponent;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;

/** A small table that shows what the settings lead to, and follows them. */
public final class Glance {
    private static final int VISIBLE_ROWS = 5;

    private Glance() {}

    /** Makes a table named {@code result}, whose rows a function gives for each draft. */
    public static <S extends Record> JComponent of(
            EditorContext<S> context, List<String> headings, Function<S, List<List<String>>> rows) {
        DefaultTableModel model = new DefaultTableModel(headings.toArray(), 0) {
            @Override
            public boolean isCellEditable(int row, int column) {
                return false;
            }
        };
        JTable table = new JTable(model);
        table.setName("result");
        table.setFocusable(false);
        table.setRowSelectionAllowed(false);
        table.setFillsViewportHeight(true);
        table.getTableHeader().setReorderingAllowed(false);
        table.setDefaultRenderer(Object.class, Parts.plain(new DefaultTableCellRenderer()));
        table.setPreferredScrollableViewportSize(new Dimension(0, VISIBLE_ROWS * table.getRowHeight()));
        context.onChange(settings -> {
            model.setRowCount(0);
            rows.apply(settings).forEach(row -> model.addRow(row.toArray()));
        });
        JScrollPane pane = new JScrollPane(table);
        pane.setMinimumSize(new Dimension(0, 3 * table.getRowHeight()));
        return pane;
    }

    /** Lists the names and types of some columns. */
    public static <S extends Record> JComponent ofColumns(EditorContext<S> context, Function<S, Schema> columns) {
        return of(
                context,
                List.of("Column", "Type"),
                settings -> columns.apply(settings).fields().stream()
                        .map(field -> List.of(field.name(), field.type().toString()))
                        .toList());
    }

    /** Returns the type of a column, or "" if there is none of that name. */
    public static String typeOf(Schema schema, String column) {
        return schema.contains(column)
                ? schema.field(schema.indexOf(column)).type().toString()
                : "";
    }
}

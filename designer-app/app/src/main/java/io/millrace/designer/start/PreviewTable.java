package io.millrace.designer.start;

import com.formdev.flatlaf.util.UIScale;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.FilePreview;
import io.millrace.designer.widget.HintedTable;
import io.millrace.designer.widget.Widgets;
import java.awt.Component;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.table.DefaultTableModel;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/** The first rows of a file, under the names and types of their columns. */
final class PreviewTable extends JScrollPane {
    private static final int WIDEST_COLUMN = 260;
    private static final int LONGEST_CELL = 200;

    private final DefaultTableModel model = new DefaultTableModel();
    private final JTable table = Widgets.named(new HintedTable(model, ""), "import-preview");
    private List<Field> fields = List.of();

    PreviewTable() {
        table.setDefaultEditor(Object.class, null);
        table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
        table.setShowHorizontalLines(true);
        table.getAccessibleContext().setAccessibleName("The first rows");
        table.getTableHeader().setDefaultRenderer((in, name, selected, focused, row, column) -> heading(column));
        setViewportView(table);
    }

    private JComponent heading(int column) {
        JPanel heading = Widgets.styled(new JPanel(new MigLayout("insets 5 8 5 8, gap 0, wrap")), "bar");
        if (column >= 0 && column < fields.size()) {
            heading.add(new JLabel(fields.get(column).name()), "wmin 0");
            heading.add(Widgets.muted(fields.get(column).type().toString()), "wmin 0");
        }
        return heading;
    }

    void clear() {
        show(new FilePreview(List.of(), List.of(), List.of()), Schema.EMPTY);
    }

    /** Takes the columns that the source gives, which may be fewer than the file has; or none for all. */
    void show(FilePreview preview, Schema wanted) {
        List<FilePreview.Heading> all = preview.columns();
        List<Integer> shown = IntStream.range(0, all.size())
                .filter(column ->
                        wanted.size() == 0 || wanted.contains(all.get(column).name()))
                .boxed()
                .toList();
        fields = shown.stream()
                .map(all::get)
                .map(heading -> new Field(heading.name(), heading.type()))
                .toList();
        model.setDataVector(
                preview.rows().stream()
                        .map(row -> shown.stream()
                                .map(column -> cell(column < row.size() ? row.get(column) : null))
                                .toArray())
                        .toArray(Object[][]::new),
                fields.stream().map(Field::name).toArray());
        IntStream.range(0, fields.size()).forEach(this::fit);
    }

    private static String cell(@Nullable String value) {
        String text = value == null ? "" : value.replaceAll("\\R", " ¶ ");
        return text.length() > LONGEST_CELL ? text.substring(0, LONGEST_CELL) + "…" : text;
    }

    private void fit(int column) {
        int width = heading(column).getPreferredSize().width;
        for (int row = 0; row < table.getRowCount(); row++) {
            Component cell = table.prepareRenderer(table.getCellRenderer(row, column), row, column);
            width = Math.max(width, cell.getPreferredSize().width);
        }
        table.getColumnModel()
                .getColumn(column)
                .setPreferredWidth(Math.min(width + UIScale.scale(6), UIScale.scale(WIDEST_COLUMN)));
    }
}

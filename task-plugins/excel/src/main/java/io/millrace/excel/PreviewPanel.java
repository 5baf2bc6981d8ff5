package io.millrace.excel;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.SwingConstants;
import javax.swing.UIManager;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import javax.swing.text.DefaultCaret;

/** Shows a sheet's first rows in a table, and notes or an error beneath. */
final class PreviewPanel extends JPanel {
    static final String NO_HTML = "html.disable";

    private static final int VISIBLE_ROWS = 7;
    private static final int WIDEST_COLUMN_IN_ROW_HEIGHTS = 14;

    private final DefaultTableModel model = new DefaultTableModel();
    private final JTable table = new JTable(model);
    private final JTextArea note = new JTextArea(1, 0);

    PreviewPanel() {
        super(new BorderLayout(0, 6));
        table.setName("preview");
        table.setDefaultEditor(Object.class, null);
        table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
        table.setFillsViewportHeight(true);
        table.setPreferredScrollableViewportSize(new Dimension(0, VISIBLE_ROWS * table.getRowHeight()));
        table.getTableHeader().setReorderingAllowed(false);
        if (table.getTableHeader().getDefaultRenderer() instanceof JComponent heading) {
            heading.putClientProperty(NO_HTML, true);
        }
        note.setName("previewNote");
        note.setFont(UIManager.getFont("Label.font"));
        note.setLineWrap(true);
        note.setWrapStyleWord(true);
        note.setEditable(false);
        note.setOpaque(false);
        note.setBorder(null);
        // Neither new text nor wrapped text may move or widen the form.
        ((DefaultCaret) note.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        note.setMinimumSize(new Dimension());
        add(new JScrollPane(table), BorderLayout.CENTER);
        add(note, BorderLayout.SOUTH);
    }

    void display(SheetPreview preview) {
        model.setDataVector(
                preview.rows().stream().map(List::toArray).toArray(Object[][]::new),
                preview.columns().stream().map(SheetColumn::name).toArray());
        for (int i = 0; i < preview.columns().size(); i++) {
            layOut(i, preview.columns().get(i));
        }
        boolean failed = !preview.fault().isEmpty();
        setNote(failed ? preview.fault() : String.join(" ", preview.notes()), failed);
    }

    void say(String message) {
        model.setDataVector(new Object[0][], new Object[0]);
        setNote(message, false);
    }

    void fail(String message) {
        say("");
        setNote(message, true);
    }

    private void setNote(String text, boolean failed) {
        note.setText(text);
        note.setForeground(UIManager.getColor(failed ? "Actions.Red" : "Label.foreground"));
    }

    private void layOut(int index, SheetColumn column) {
        DefaultTableCellRenderer cells = new DefaultTableCellRenderer();
        cells.putClientProperty(NO_HTML, true);
        boolean isNumber = Number.class.isAssignableFrom(column.type().kind().javaType());
        cells.setHorizontalAlignment(isNumber ? SwingConstants.TRAILING : SwingConstants.LEADING);
        int widest = Stream.concat(
                        Stream.of(column.name()),
                        IntStream.range(0, model.getRowCount())
                                .mapToObj(row -> Objects.toString(model.getValueAt(row, index), "")))
                .mapToInt(table.getFontMetrics(table.getFont())::stringWidth)
                .reduce(0, Math::max);
        table.getColumnModel().getColumn(index).setCellRenderer(cells);
        table.getColumnModel()
                .getColumn(index)
                .setPreferredWidth(
                        Math.min(widest + table.getRowHeight(), WIDEST_COLUMN_IN_ROW_HEIGHTS * table.getRowHeight()));
    }
}

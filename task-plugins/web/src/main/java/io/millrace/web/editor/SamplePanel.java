package io.millrace.web.editor;

import io.millrace.api.Wording;
import io.millrace.web.record.RecordColumn;
import io.millrace.web.record.Sample;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import java.util.Objects;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import javax.swing.text.DefaultCaret;
import org.jspecify.annotations.Nullable;

/** Shows a sample's rows in a table, with a note or an error beneath. */
final class SamplePanel extends JPanel {
    private static final int VISIBLE_ROWS = 6;
    private static final int LONGEST_CELL = 200;
    private static final int WIDEST_COLUMN_IN_ROW_HEIGHTS = 12;

    private final DefaultTableModel model = new DefaultTableModel();
    private final JTable table = new JTable(model);
    private final JTextArea note = new JTextArea(1, 0);

    SamplePanel() {
        super(new BorderLayout(0, 6));
        DefaultTableCellRenderer cells = new DefaultTableCellRenderer();
        for (Object renderer : List.of(cells, table.getTableHeader().getDefaultRenderer())) {
            if (renderer instanceof JComponent label) {
                label.putClientProperty("html.disable", true);
            }
        }
        table.setName("preview");
        table.setDefaultRenderer(Object.class, cells);
        table.setDefaultEditor(Object.class, null);
        table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
        table.setFillsViewportHeight(true);
        table.getTableHeader().setReorderingAllowed(false);
        table.setPreferredScrollableViewportSize(new Dimension(0, VISIBLE_ROWS * table.getRowHeight()));
        add(new JScrollPane(table), BorderLayout.CENTER);
        add(asWrappingLabel(note), BorderLayout.SOUTH);
    }

    private static JTextArea asWrappingLabel(JTextArea area) {
        area.setName("previewNote");
        area.setFont(UIManager.getFont("Label.font"));
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        area.setEditable(false);
        area.setOpaque(false);
        area.setBorder(null);
        // Otherwise new text scrolls the form, and wrapped text keeps the dialog from getting narrower.
        ((DefaultCaret) area.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        area.setMinimumSize(new Dimension());
        return area;
    }

    void display(Sample sample) {
        model.setDataVector(
                sample.rows().stream()
                        .map(row -> row.stream().map(SamplePanel::shortened).toArray())
                        .toArray(Object[][]::new),
                sample.options().columns().stream().map(RecordColumn::name).toArray());
        for (int column = 0; column < model.getColumnCount(); column++) {
            int width = widthOf(model.getColumnName(column));
            for (int row = 0; row < model.getRowCount(); row++) {
                width = Math.max(width, widthOf(model.getValueAt(row, column).toString()));
            }
            table.getColumnModel().getColumn(column).setPreferredWidth(width);
        }
        boolean failed = !sample.fault().isEmpty();
        String shown = "Showing " + Wording.count(sample.rows().size(), "row") + ". ";
        say(failed ? sample.fault() : shown + String.join(" ", sample.notes()), failed);
    }

    /** Shows words in place of rows. */
    void explain(String words, boolean failed) {
        model.setDataVector(new Object[0][], new Object[0]);
        say(words, failed);
    }

    private void say(String words, boolean failed) {
        note.setText(words);
        note.setForeground(UIManager.getColor(failed ? "Actions.Red" : "Label.foreground"));
    }

    private static String shortened(@Nullable String cell) {
        String text = Objects.requireNonNullElse(cell, "");
        return text.length() > LONGEST_CELL ? text.substring(0, LONGEST_CELL) + "…" : text;
    }

    private int widthOf(String text) {
        return Math.min(
                table.getFontMetrics(table.getFont()).stringWidth(text) + table.getRowHeight(),
                WIDEST_COLUMN_IN_ROW_HEIGHTS * table.getRowHeight());
    }
}

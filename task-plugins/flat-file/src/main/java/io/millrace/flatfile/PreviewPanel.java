package io.millrace.flatfile;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import javax.swing.table.TableCellRenderer;
import javax.swing.text.DefaultCaret;

/** Shows a {@link Preview}: its rows in a table, and its note or error beneath. */
final class PreviewPanel extends JPanel {
    private static final String NO_HTML = "html.disable";
    private static final int VISIBLE_ROWS = 7;
    private static final int WIDEST_COLUMN_IN_ROW_HEIGHTS = 14;

    private final DefaultTableModel model = new DefaultTableModel();
    private final JTable table = new JTable(model);
    private final JTextArea note = new JTextArea(1, 0);

    PreviewPanel() {
        super(new BorderLayout(0, 6));
        DefaultTableCellRenderer cells = new DefaultTableCellRenderer();
        cells.putClientProperty(NO_HTML, true);
        TableCellRenderer names = table.getTableHeader().getDefaultRenderer();
        if (names instanceof JComponent label) {
            label.putClientProperty(NO_HTML, true);
        }
        table.setName("preview");
        table.setDefaultRenderer(Object.class, cells);
        table.setDefaultEditor(Object.class, null);
        table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
        table.setFillsViewportHeight(true);
        table.getTableHeader().setReorderingAllowed(false);
        table.setPreferredScrollableViewportSize(new Dimension(0, VISIBLE_ROWS * table.getRowHeight()));
        note.setName("previewNote");
        // A caret that follows new text would scroll the form down to it.
        ((DefaultCaret) note.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        note.setEditable(false);
        note.setOpaque(false);
        note.setBorder(null);
        note.setLineWrap(true);
        note.setWrapStyleWord(true);
        note.setFont(UIManager.getFont("Label.font"));
        // Wrapped text would otherwise keep the dialog from getting narrower.
        note.setMinimumSize(new Dimension());
        add(new JScrollPane(table), BorderLayout.CENTER);
        add(note, BorderLayout.SOUTH);
    }

    void display(Preview preview) {
        model.setDataVector(
                preview.rows().stream().map(List::toArray).toArray(Object[][]::new),
                preview.names().toArray());
        for (int column = 0; column < preview.names().size(); column++) {
            fit(column, preview);
        }
        note.setText(preview.note());
        note.setForeground(UIManager.getColor(preview.failed() ? "Actions.Red" : "Label.foreground"));
    }

    private void fit(int column, Preview preview) {
        String longest = preview.names().get(column);
        for (List<String> row : preview.rows()) {
            longest = row.get(column).length() > longest.length() ? row.get(column) : longest;
        }
        int width = table.getFontMetrics(table.getFont()).stringWidth(longest) + table.getRowHeight();
        table.getColumnModel()
                .getColumn(column)
                .setPreferredWidth(Math.min(width, WIDEST_COLUMN_IN_ROW_HEIGHTS * table.getRowHeight()));
    }
}

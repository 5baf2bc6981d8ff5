package io.millrace.database.flow;

import io.millrace.api.MillraceException;
import io.millrace.api.connection.Database;
import io.millrace.api.setting.ConnectionName;
import io.millrace.database.SqlErrors;
import io.millrace.designer.api.EditorContext;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import javax.swing.text.DefaultCaret;

/** A button that asks the database, and a table with a note for its answer. */
final class ResultPanel extends JPanel {
    private static final String NO_HTML = "html.disable";
    private static final int GAP = 8;
    private static final int VISIBLE_ROWS = 6;

    private final DefaultTableModel model = new DefaultTableModel();
    private final JTable table = new JTable(model);
    private final JTextArea note = new JTextArea(2, 0);
    private final JPanel buttons = new JPanel(new FlowLayout(FlowLayout.LEADING, 0, 0));

    /** What the database answered. */
    record Answer(List<String> headings, List<List<String>> rows, String note, boolean isProblem) {}

    ResultPanel(String name, String hint) {
        super(new BorderLayout(0, GAP));
        DefaultTableCellRenderer cells = new DefaultTableCellRenderer();
        cells.putClientProperty(NO_HTML, true);
        if (table.getTableHeader().getDefaultRenderer() instanceof JComponent heading) {
            heading.putClientProperty(NO_HTML, true);
        }
        table.setName(name);
        table.getAccessibleContext().setAccessibleName(name);
        table.setDefaultRenderer(Object.class, cells);
        table.setDefaultEditor(Object.class, null);
        table.setFillsViewportHeight(true);
        table.getTableHeader().setReorderingAllowed(false);
        table.setPreferredScrollableViewportSize(new Dimension(0, VISIBLE_ROWS * table.getRowHeight()));

        ((DefaultCaret) note.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        note.setName(name + "Note");
        note.getAccessibleContext().setAccessibleName("Note on the " + name);
        note.setEditable(false);
        note.setOpaque(false);
        note.setBorder(BorderFactory.createEmptyBorder(GAP / 2, 0, 0, 0));
        note.setLineWrap(true);
        note.setWrapStyleWord(true);
        note.setFont(UIManager.getFont("Label.font"));
        note.setMinimumSize(new Dimension());
        say(hint, false);

        JPanel top = new JPanel(new BorderLayout(GAP, 0));
        top.add(buttons, BorderLayout.WEST);
        top.add(note, BorderLayout.CENTER);
        add(top, BorderLayout.NORTH);
        add(new JScrollPane(table), BorderLayout.CENTER);
    }

    /** Adds a button that works on the step's connection, with the settings as they are when it is pressed. */
    <S extends Record, T> void addButton(
            String label,
            EditorContext<S> context,
            Function<S, ConnectionName> connection,
            Function<S, Database.Work<T>> work,
            Consumer<T> onResult) {
        JButton button = new JButton(label);
        button.setName(label);
        context.onChange(
                settings -> button.setEnabled(!connection.apply(settings).name().isEmpty()));
        button.addActionListener(event -> {
            String name = connection.apply(context.settings()).name();
            Database.Work<T> asked = work.apply(context.settings());
            say("Connecting...", false);
            context.withConnections(
                    connections -> {
                        try {
                            return connections.database(name).call(asked);
                        } catch (SQLException e) {
                            throw new MillraceException(SqlErrors.word(e), e);
                        }
                    },
                    onResult,
                    failure -> display(new Answer(List.of(), List.of(), failure, true)));
        });
        buttons.add(button);
    }

    void display(Answer answer) {
        model.setDataVector(
                answer.rows().stream().map(List::toArray).toArray(Object[][]::new),
                answer.headings().toArray());
        int width = 5 * table.getRowHeight();
        int room = table.getParent().getWidth();
        boolean fits = room == 0 || answer.headings().size() * width <= room;
        table.setAutoResizeMode(fits ? JTable.AUTO_RESIZE_ALL_COLUMNS : JTable.AUTO_RESIZE_OFF);
        Collections.list(table.getColumnModel().getColumns()).forEach(column -> column.setPreferredWidth(width));
        say(answer.note(), answer.isProblem());
    }

    private void say(String text, boolean isProblem) {
        note.setText(text);
        note.setForeground(UIManager.getColor(isProblem ? "Actions.Red" : "Label.foreground"));
    }
}

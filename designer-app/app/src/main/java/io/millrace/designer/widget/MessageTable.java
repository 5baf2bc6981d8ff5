package io.millrace.designer.widget;

import io.millrace.designer.theme.Tone;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSeparator;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import net.miginfocom.swing.MigLayout;

/** A list of messages with no header. The selected one is shown whole below it, and a double-click or Enter leads to its place. */
public final class MessageTable extends JPanel {
    private final JTable table;
    private final IntFunction<String> wholeText;
    private final JTextArea whole = Widgets.paragraph("", Tone.TEXT);
    private final JPanel strip =
            Widgets.styled(new JPanel(new MigLayout("insets 6 14 6 14, fill", "[fill]", "[fill]")), "bar");

    /** Takes the text to show below for a row, which is "" for none. */
    public MessageTable(JTable table, IntFunction<String> wholeText, IntConsumer onOpen) {
        super(new MigLayout("insets 0, gap 0, fill, wrap, hidemode 3", "[fill]", "[grow, fill][]"));
        this.table = table;
        this.wholeText = wholeText;
        table.setTableHeader(null);
        table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        table.getSelectionModel().addListSelectionListener(event -> showWhole());
        Runnable open = () -> {
            if (table.getSelectedRow() >= 0) {
                onOpen.accept(table.getSelectedRow());
            }
        };
        table.registerKeyboardAction(event -> open.run(), KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), WHEN_FOCUSED);
        table.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                if (event.getClickCount() == 2) {
                    open.run();
                }
            }
        });
        whole.setName(table.getName() + "-whole");
        whole.setFocusable(true);
        JScrollPane scroll = Widgets.borderless(whole);
        scroll.setOpaque(false);
        scroll.getViewport().setOpaque(false);
        strip.add(new JSeparator(), "north, h pref!");
        strip.add(scroll, "w 0:100:, h 34!");
        add(Widgets.borderless(table), "wmin 0, hmin 0, gaptop 4");
        add(strip, "wmin 0");
        showWhole();
    }

    /** Selects a row and scrolls to it. */
    public void select(int row) {
        table.changeSelection(row, 0, false, false);
        showWhole();
        validate();
        table.scrollRectToVisible(table.getCellRect(row, 0, true));
    }

    private void showWhole() {
        int row = table.getSelectedRow();
        String text = row < 0 || row >= table.getRowCount() ? "" : wholeText.apply(row);
        whole.setText(text);
        strip.setVisible(!text.isEmpty());
    }
}

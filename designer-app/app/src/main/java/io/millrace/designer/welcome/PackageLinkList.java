package io.millrace.designer.welcome;

import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Widgets;
import java.awt.Cursor;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.ListSelectionModel;
import net.miginfocom.swing.MigLayout;

/** A headed list of packages on the welcome screen. A click or Enter opens one. */
final class PackageLinkList extends JPanel {
    private final JList<Row> list = new JList<>();
    private final JScrollPane scroll = Widgets.borderless(list);
    private final JTextArea whenEmpty = Widgets.paragraph("", Tone.MUTED);

    /** A package, or the heading of a group of them. */
    sealed interface Row permits PackageLink, Heading {}

    record Heading(String title) implements Row {
        @Override
        public String toString() {
            return title;
        }
    }

    PackageLinkList(String heading, Consumer<Path> open) {
        super(new MigLayout("insets 0, gap 8, fillx, wrap, hidemode 3", "[grow, fill]"));
        list.setName(heading.toLowerCase(Locale.ROOT));
        list.getAccessibleContext().setAccessibleName(heading);
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.setCellRenderer(new PackageLinkRenderer());
        // So that the rows take the list's width, and long text is cut short.
        list.setFixedCellWidth(1);
        MouseAdapter hover = new MouseAdapter() {
            @Override
            public void mouseMoved(MouseEvent event) {
                list.setSelectedIndex(list.locationToIndex(event.getPoint()));
                if (list.getSelectedValue() instanceof PackageLink) {
                    list.setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
                } else {
                    list.setCursor(null);
                    list.clearSelection();
                }
            }

            @Override
            public void mouseExited(MouseEvent event) {
                list.clearSelection();
            }
        };
        list.addMouseMotionListener(hover);
        list.addMouseListener(hover);
        Widgets.onChosen(list, 1, row -> {
            if (row instanceof PackageLink link) {
                open.accept(link.file());
            }
        });
        add(Widgets.styled(new JLabel(heading.toUpperCase(Locale.ROOT)), "section"), "gapleft 10");
        add(whenEmpty, "w 0:100:, gapleft 10");
        add(scroll, "w 0:100:, h 0:40:, growy, pushy");
    }

    void show(List<? extends Row> links, String ifNone) {
        list.setListData(links.toArray(Row[]::new));
        whenEmpty.setText(ifNone);
        whenEmpty.setVisible(links.isEmpty());
        scroll.setVisible(!links.isEmpty());
    }
}

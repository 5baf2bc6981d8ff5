package io.millrace.designer.welcome;

import com.formdev.flatlaf.ui.FlatEmptyBorder;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.welcome.PackageLinkList.Row;
import io.millrace.designer.widget.Widgets;
import java.awt.BorderLayout;
import java.awt.Component;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.ListCellRenderer;
import javax.swing.UIManager;

/** Draws a row of a {@link PackageLinkList}: a package with a line about it, or the heading of a group. */
final class PackageLinkRenderer extends JPanel implements ListCellRenderer<Row> {
    private final JLabel icon = new JLabel(Icons.of("package", 18, Tone.ACCENT));
    private final JLabel title = new JLabel();
    private final JLabel detail = Widgets.muted("");

    PackageLinkRenderer() {
        super(new BorderLayout());
        icon.setBorder(new FlatEmptyBorder(0, 0, 0, 10));
        detail.setBorder(new FlatEmptyBorder(1, 0, 0, 0));
        JPanel lines = new JPanel(new BorderLayout());
        lines.setOpaque(false);
        lines.add(title, BorderLayout.NORTH);
        lines.add(detail);
        add(icon, BorderLayout.LINE_START);
        add(lines);
    }

    @Override
    public Component getListCellRendererComponent(
            JList<? extends Row> list, Row row, int index, boolean selected, boolean focused) {
        boolean isLink = row instanceof PackageLink;
        icon.setVisible(isLink);
        detail.setVisible(isLink);
        title.setFont(UIManager.getFont(isLink ? "Label.font" : "semibold.font"));
        title.setForeground((!isLink && selected && focused ? Tone.ACCENT : Tone.TEXT).color());
        setBackground(isLink && selected ? list.getSelectionBackground() : list.getBackground());
        if (row instanceof PackageLink link) {
            setBorder(new FlatEmptyBorder(6, 10, 6, 10));
            title.setText(link.title());
            detail.setText(link.detail().isEmpty() ? link.file().toString() : link.detail());
            setToolTipText(link.detail().isEmpty() ? null : link.detail());
            getAccessibleContext().setAccessibleName(link.title() + ". " + link.detail());
        } else {
            setBorder(new FlatEmptyBorder(index == 0 ? 2 : 14, 10, 4, 10));
            title.setText(row.toString());
            setToolTipText(null);
            getAccessibleContext().setAccessibleName(row.toString());
        }
        return this;
    }
}

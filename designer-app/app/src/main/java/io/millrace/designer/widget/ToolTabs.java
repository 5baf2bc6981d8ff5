package io.millrace.designer.widget;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.Component;
import java.awt.Dimension;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import javax.swing.SwingUtilities;
import net.miginfocom.swing.MigLayout;

/**
 * A tabbed pane that shows the selected pane's tool buttons beside the tab titles, where they take no height from the
 * pane.
 */
public final class ToolTabs extends JTabbedPane {
    public ToolTabs() {
        setTabLayoutPolicy(SCROLL_TAB_LAYOUT);
        // Closer than other tabs, to leave the tools room in a small window.
        putClientProperty(
                FlatClientProperties.STYLE, "tabInsets: 4,9,4,9; tabAreaInsets: 0,9,0,0; tabSelectionInsets: 0,3,0,3");
        addChangeListener(event -> showTools());
    }

    private void showTools() {
        Component selected =
                getSelectedComponent() instanceof LazyPane<?> lazy ? lazy.content() : getSelectedComponent();
        Object tools = selected instanceof JComponent pane ? pane.getClientProperty(ToolTabs.class) : null;
        if (tools instanceof JComponent row) {
            // While it was out of the window, it may have missed a change of theme.
            SwingUtilities.updateComponentTreeUI(row);
        }
        putClientProperty(FlatClientProperties.TABBED_PANE_TRAILING_COMPONENT, tools);
    }

    /** Gives a pane an empty row of tools, before it is added. */
    public static JPanel toolsOf(JComponent pane) {
        JPanel tools = new JPanel(new MigLayout("insets 0 8 0 10, gap 6, alignx right, aligny center")) {
            /** The tabs keep their room, and the tools shrink. */
            @Override
            public Dimension getPreferredSize() {
                return getMinimumSize();
            }
        };
        tools.setOpaque(false);
        pane.putClientProperty(ToolTabs.class, tools);
        return tools;
    }
}

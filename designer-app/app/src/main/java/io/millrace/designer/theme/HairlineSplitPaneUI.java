package io.millrace.designer.theme;

import com.formdev.flatlaf.ui.FlatSplitPaneUI;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import javax.swing.JComponent;
import javax.swing.JSplitPane;
import javax.swing.UIManager;
import javax.swing.plaf.basic.BasicSplitPaneDivider;

/** A split pane whose divider is a thin line that can be grabbed from a few pixels away. */
final class HairlineSplitPaneUI extends FlatSplitPaneUI {
    private static final int REACH = 3;

    @Override
    public void installUI(JComponent pane) {
        super.installUI(pane);
        // The front component is asked first whether a point is its own.
        pane.setComponentZOrder(divider, 0);
    }

    @Override
    public BasicSplitPaneDivider createDefaultDivider() {
        return new FlatSplitPaneDivider(this) {
            @Override
            public boolean contains(int x, int y) {
                Rectangle grip = new Rectangle(getSize());
                int reach = getDividerSize() == 0 ? 0 : UIScale.scale(REACH);
                boolean upright = orientation == JSplitPane.HORIZONTAL_SPLIT;
                grip.grow(upright ? reach : 0, upright ? 0 : reach);
                return grip.contains(x, y);
            }

            @Override
            protected void processMouseEvent(MouseEvent event) {
                if (event.getID() == MouseEvent.MOUSE_PRESSED) {
                    // Swing starts a drag only from a press on the line itself.
                    boolean upright = orientation == JSplitPane.HORIZONTAL_SPLIT;
                    event.translatePoint(upright ? -event.getX() : 0, upright ? 0 : -event.getY());
                }
                super.processMouseEvent(event);
            }

            @Override
            public void paint(Graphics g) {
                g.setColor(UIManager.getColor("Separator.foreground"));
                g.fillRect(0, 0, getWidth(), getHeight());
            }
        };
    }
}

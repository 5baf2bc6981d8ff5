package io.millrace.designer.window;

import io.millrace.designer.flow.FlowCommand;
import io.millrace.designer.flow.FlowTabs;
import io.millrace.designer.flow.FlowView;
import java.awt.EventQueue;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.function.Supplier;
import javax.swing.JMenu;
import javax.swing.JMenuItem;

/** Adds the canvas commands to the window's menus. They act on the canvas that is showing. */
record CanvasMenus(Supplier<FlowTabs> flows) {
    JMenu canvasMenu(MenuAction arrange) {
        JMenu menu = MenuAction.menu("Canvas", KeyEvent.VK_C);
        add(menu, 0, FlowCommand.BUILDING);
        add(menu, menu.getItemCount(), FlowCommand.NESTING);
        menu.add(arrange).setToolTipText(null);
        menu.add(arranging("Arrange Left to Right", true)).setToolTipText(null);
        menu.add(arranging("Arrange Top to Bottom", false)).setToolTipText(null);
        JMenu align = MenuAction.menu("Align", KeyEvent.VK_L);
        addItems(align, 0, FlowCommand.ALIGNING);
        menu.add(align);
        return menu;
    }

    private MenuAction arranging(String name, boolean leftToRight) {
        return new MenuAction(name, () -> flows.get().inFront().ifPresent(view -> view.arrange(leftToRight)));
    }

    /** Inserts commands, followed by a separator, and returns the menu. */
    JMenu add(JMenu menu, int index, List<FlowCommand> commands) {
        menu.insertSeparator(index);
        addItems(menu, index, commands);
        return menu;
    }

    private void addItems(JMenu menu, int index, List<FlowCommand> commands) {
        int next = index;
        for (FlowCommand command : commands) {
            JMenuItem item = menu.insert(new JMenuItem(command.label()), next++);
            item.setAccelerator(command.shortcut().orElse(null));
            item.addActionListener(event ->
                    flows.get().inFront().filter(CanvasMenus::isEventForCanvas).ifPresent(command::runOn));
            // An item is disabled only while its menu is open, so that its shortcut can still say why it does nothing.
            menu.addItemListener(event -> item.setEnabled(!menu.isSelected()
                    || flows.get().inFront().filter(command::appliesTo).isPresent()));
        }
    }

    /** Returns false for a shortcut pressed in another pane, where it is meant for that pane's selection. */
    static boolean isEventForCanvas(FlowView view) {
        return view.canvas().isFocusOwner()
                || !(EventQueue.getCurrentEvent() instanceof KeyEvent key)
                || key.getKeyCode() == KeyEvent.VK_ENTER
                || key.getKeyCode() == KeyEvent.VK_SPACE;
    }
}

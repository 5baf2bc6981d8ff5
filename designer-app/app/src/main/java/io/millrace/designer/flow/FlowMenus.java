package io.millrace.designer.flow;

import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.setting.SettingType;
import io.millrace.designer.canvas.Selection;
import io.millrace.designer.debug.BreakpointsDialog;
import io.millrace.designer.editor.ConstraintDialog;
import io.millrace.designer.widget.Widgets;
import java.util.List;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import org.jspecify.annotations.Nullable;

/** The menus that pop up on a canvas. */
record FlowMenus(FlowHost host, FlowView view, FlowEdits edits) {
    JPopupMenu forSelection() {
        Selection selection = view.canvas().selection();
        JPopupMenu menu = new JPopupMenu();
        List<Arrow> arrows = edits.selected(selection);
        if (selection.isEmpty()) {
            add(menu, "Arrange", view::arrange);
            add(menu, "Zoom to Fit", view.canvas()::zoomToFit);
            return menu;
        }
        view.selectedStep().ifPresent(path -> addStepItems(menu, path));
        if (selection.nodes().isEmpty() && arrows.size() == 1) {
            Arrow arrow = arrows.get(0);
            addChoices(menu, arrow.from(), arrow.to(), arrow.link());
            if (arrow.link() instanceof Constraint) {
                add(
                        menu,
                        "Edit Constraint...",
                        () -> ConstraintDialog.open(
                                view.canvas(),
                                host.workspace(),
                                arrow.to(),
                                arrow.link().from()));
            }
            menu.addSeparator();
        }
        add(menu, "Delete", view::deleteSelection);
        return menu;
    }

    JPopupMenu forOutputs(StepPath from, StepPath to) {
        JPopupMenu menu = new JPopupMenu();
        menu.add(hasOneOutput(edits.linksBetween(from, to, null)) ? "Which input?" : "Which output?")
                .setEnabled(false);
        addChoices(menu, from, to, null);
        return menu;
    }

    private void addStepItems(JPopupMenu menu, StepPath path) {
        Step step = host.workspace().definition().find(path).orElseThrow();
        add(menu, step.isDataFlow() ? "Open Data Flow" : "Open Editor...", view::openSelection);
        if (view.selectedTask().isPresent()) {
            if (!path.isInHandler()) {
                add(menu, "Event Handlers", () -> host.showHandlers().accept(path));
                add(menu, "Run Alone", () -> host.runAlone().accept(path));
            }
            menu.addSeparator();
            add(menu, "Toggle Breakpoint", () -> host.breakpoints().toggle(path));
            add(
                    menu,
                    "Edit Breakpoints...",
                    () -> BreakpointsDialog.open(view.canvas(), host.workspace(), host.breakpoints(), path));
            menu.addSeparator();
            add(menu, step.isDisabled() ? "Enable" : "Disable", () -> edits.toggleDisabled(path));
        }
        add(menu, "Rename", view::renameSelection);
    }

    private void addChoices(JPopupMenu menu, StepPath from, StepPath to, @Nullable Link current) {
        List<Link> links = edits.linksBetween(from, to, current);
        for (Link link : links) {
            String label = link instanceof DataPath path
                    ? labelOf(path, hasOneOutput(links))
                    : SettingType.Choice.label(((Constraint) link).on());
            JMenuItem item = current == null
                    ? new JMenuItem(label + (edits.isInUse(from, link) ? "  (in use)" : ""))
                    : new JCheckBoxMenuItem(label, link.equals(current));
            item.addActionListener(event -> edits.connect(new Arrow(to, link), current));
            menu.add(Widgets.named(item, label));
        }
    }

    private static boolean hasOneOutput(List<Link> links) {
        return links.stream().map(link -> ((DataPath) link).output()).distinct().count() == 1;
    }

    private static String labelOf(DataPath path, boolean oneOutput) {
        if (path.input().isEmpty()) {
            return path.output();
        }
        return oneOutput ? path.input() : path.output() + " → " + path.input();
    }

    private static void add(JPopupMenu menu, String label, Runnable action) {
        Widgets.named(menu.add(label), label).addActionListener(event -> action.run());
    }
}

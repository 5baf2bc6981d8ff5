package io.millrace.designer.editor;

import io.millrace.core.model.Step;
import io.millrace.core.problem.Problem;
import java.awt.Component;
import java.awt.Container;
import java.awt.Rectangle;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JTabbedPane;
import javax.swing.SwingUtilities;

/** Finds a setting's field in any editor, by the rule that it has the setting's key for its name. */
final class FieldFinder {
    private FieldFinder() {}

    /** Lists a component and all that is inside it. */
    static Stream<Component> within(Component component) {
        Component[] parts = component instanceof Container container ? container.getComponents() : new Component[0];
        return Stream.concat(Stream.of(component), Stream.of(parts).flatMap(FieldFinder::within));
    }

    static Optional<Component> named(Component root, String name) {
        return within(root).filter(part -> name.equals(part.getName())).findFirst();
    }

    /** Puts the keyboard at the field, cell or line of a problem, if a component that is on the screen has it. */
    static void goTo(Component root, Problem problem) {
        List<String> pointer = problem.pointer();
        if (problem.setting().isEmpty()) {
            return;
        }
        String key = pointer.get(1).replace(Step.OPTION_PREFIX, "");
        named(root, key + "-expression")
                .filter(Component::isVisible)
                .or(() -> named(root, key))
                .ifPresent(field -> {
                    bringForward(field);
                    field.requestFocusInWindow();
                    if (SwingUtilities.getAncestorOfClass(Grid.class, field) instanceof Grid grid) {
                        grid.goTo(pointer);
                    }
                });
    }

    private static void bringForward(Component field) {
        for (Component inner = field; inner.getParent() != null; inner = inner.getParent()) {
            if (inner.getParent() instanceof JTabbedPane tabs && tabs.indexOfComponent(inner) >= 0) {
                tabs.setSelectedComponent(inner);
                tabs.validate();
            }
        }
        if (SwingUtilities.getAncestorOfClass(SettingRow.class, field) instanceof SettingRow row) {
            row.scrollRectToVisible(new Rectangle(row.getSize()));
        }
    }
}

package io.millrace.designer.editor;

import io.millrace.core.model.StepPath;
import io.millrace.core.problem.Problem;
import io.millrace.designer.widget.Widgets;
import io.millrace.designer.workspace.Workspace;
import java.awt.Component;
import java.util.List;
import javax.swing.SwingUtilities;

/** Leads from a problem to where it is put right. */
public final class ProblemPlaces {
    private ProblemPlaces() {}

    /** Opens the editor, dialog or pane that has the problem's field, if any has. Its step must be the selected one. */
    public static void open(Component near, Workspace workspace, Problem problem) {
        List<String> pointer = problem.pointer();
        if (pointer.size() == 3 && pointer.get(0).equals("after")) {
            openConstraint(near, workspace, problem.step(), Integer.parseInt(pointer.get(1)));
        } else if (OptionsSection.isAboutAnOption(problem)) {
            Widgets.within(SwingUtilities.getRoot(near))
                    .filter(part -> part instanceof PropertiesPanel pane && pane.belongsTo(workspace))
                    .forEach(pane -> FieldFinder.goTo(pane, problem));
        } else if (!problem.setting().isEmpty()) {
            EditorDialog.openAt(near, workspace, problem);
        }
    }

    private static void openConstraint(Component near, Workspace workspace, StepPath task, int position) {
        workspace
                .definition()
                .find(task)
                .flatMap(step -> step.links().stream().skip(position).findFirst())
                .ifPresent(link -> ConstraintDialog.open(near, workspace, task, link.from()));
    }
}

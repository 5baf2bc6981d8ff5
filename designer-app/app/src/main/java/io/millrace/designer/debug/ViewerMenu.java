package io.millrace.designer.debug;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.Output;
import io.millrace.core.debug.DataViewer;
import io.millrace.core.model.StepPath;
import io.millrace.core.validation.StepFacts;
import io.millrace.designer.code.ExpressionDialog;
import io.millrace.designer.code.ExpressionSubject;
import io.millrace.designer.workspace.Workspace;
import java.awt.Component;
import java.util.Optional;
import javax.swing.JPopupMenu;

/** The items of a path's menu for the data viewer at the output that it leaves. */
public record ViewerMenu(Workspace workspace, Breakpoints breakpoints, StepPath component, String output) {
    public void addTo(JPopupMenu menu, Component near) {
        Optional<DataViewer> viewer = breakpoints.viewerAt(component, output);
        menu.add(viewer.isEmpty() ? "Add Data Viewer" : "Remove Data Viewer")
                .addActionListener(event -> breakpoints.setViewer(component, output, viewer.isEmpty() ? "" : null));
        menu.add("Pause on a Condition...")
                .addActionListener(event -> workspace.whenValidated(() ->
                        editCondition(near, viewer.map(DataViewer::condition).orElse(""))));
    }

    private void editCondition(Component near, String condition) {
        workspace
                .facts(component)
                .flatMap(facts -> new ExpressionDialog(
                                "the Data Viewer",
                                new ExpressionSubject(facts.scope(), columnsOf(facts), DataType.BOOLEAN))
                        .edit(near, condition))
                .ifPresent(changed -> breakpoints.setViewer(component, output, changed));
    }

    private Schema columnsOf(StepFacts facts) {
        return facts.outputs().stream()
                .filter(each -> each.name().equals(output))
                .map(Output::schema)
                .findFirst()
                .orElse(Schema.EMPTY);
    }
}

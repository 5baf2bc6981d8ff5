package io.millrace.designer.flow;

import io.millrace.core.model.StepPath;
import io.millrace.designer.workspace.Desk;
import io.millrace.designer.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Opens a package for editing, and words its arrows. */
final class Flows {
    private Flows() {}

    /** Takes the members of the package's JSON, with ' for ", and the path to the canvas. */
    static FlowEdits open(Path folder, String members, String... root) {
        Workspace workspace = Desk.open(folder, "{'format': 1, " + members + "}");
        return new FlowEdits(workspace, new Surface(workspace.definition(), workspace.catalog(), StepPath.of(root)));
    }

    /** Returns each as {@code from/outcome or output/to}. */
    static List<String> arrows(FlowEdits edits) {
        return edits.arrows().stream().map(arrow -> arrow.idOn(edits.surface())).toList();
    }

    static List<StepPath> paths(String... paths) {
        return Stream.of(paths).map(StepPath::parse).toList();
    }
}

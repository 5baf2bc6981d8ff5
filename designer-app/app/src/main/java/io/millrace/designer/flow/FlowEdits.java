package io.millrace.designer.flow;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.Output;
import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepOrder;
import io.millrace.core.model.StepPath;
import io.millrace.designer.canvas.Selection;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The edits that can be made to the children of one step. */
record FlowEdits(Workspace workspace, StepPath path) {
    Step parent() {
        return workspace.definition().find(path).orElseThrow();
    }

    /** First fixes the positions that the canvas made up, so that an edit never rearranges the rest. */
    private void edit(UnaryOperator<Step> change) {
        workspace.editStep(path, parent -> change.apply(Placement.complete(parent)));
    }

    void move(Map<String, Point> positions) {
        edit(parent -> Placement.move(parent, positions));
    }

    void arrange() {
        edit(Placement::tidy);
    }

    void delete(Selection selection) {
        edit(parent -> {
            Step rest = parent;
            for (Arrow arrow : Arrow.allIn(parent)) {
                rest = selection.edges().contains(arrow.id()) ? arrow.removeFrom(rest) : rest;
            }
            for (String node : selection.nodes()) {
                rest = rest.minusChild(node);
            }
            return rest;
        });
    }

    void rename(String node, String name) {
        try {
            workspace.rename(path.child(node), name);
        } catch (MillraceException e) {
            workspace.notice(e.getMessage());
        }
    }

    /** Lists the links that could leave a step: a task's outcomes, or a component's outputs. */
    List<Link> linksFrom(String node) {
        if (!parent().isDataFlow()) {
            return Arrays.stream(Constraint.On.values())
                    .<Link>map(on -> new Constraint(node, on))
                    .toList();
        }
        List<Output> outputs =
                workspace.facts(path.child(node)).map(facts -> facts.outputs()).orElse(List.of());
        return outputs.isEmpty()
                ? List.of(new DataPath(node, Output.MAIN))
                : outputs.stream()
                        .<Link>map(output -> new DataPath(node, output.name()))
                        .toList();
    }

    void connect(Arrow arrow) {
        if (StepOrder.of(parent().children()).cycle().isEmpty()
                && !StepOrder.of(arrow.addTo(parent()).children()).cycle().isEmpty()) {
            workspace.notice("That arrow would close a cycle, so nothing could start.");
        } else {
            edit(arrow::addTo);
        }
    }
}

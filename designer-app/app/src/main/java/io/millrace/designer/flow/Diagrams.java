package io.millrace.designer.flow;

import io.millrace.api.Wording;
import io.millrace.api.flow.Output;
import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.plugin.Role;
import io.millrace.core.problem.Problem;
import io.millrace.core.setting.SettingType;
import io.millrace.core.validation.StepFacts;
import io.millrace.designer.canvas.Diagram;
import io.millrace.designer.canvas.Edge;
import io.millrace.designer.canvas.Node;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.workspace.Looks;
import io.millrace.designer.workspace.Workspace;
import java.awt.Point;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Draws the children of a step as a diagram, whose nodes have their names for ids. */
final class Diagrams {
    private static final int ICON_SIZE = 20;

    private Diagrams() {}

    /** Takes a parent whose children all have positions. */
    static Diagram of(Workspace workspace, StepPath path, Step parent) {
        List<Node> nodes = parent.children().stream()
                .map(child -> node(workspace, path.child(child.name()), child))
                .toList();
        return new Diagram(
                nodes, Arrow.allIn(parent).stream().map(Diagrams::edge).toList());
    }

    static Node ghost(PluginType type, Point position) {
        return new Node(
                "", type.name(), "", Looks.icon(type, ICON_SIZE), Looks.tone(type), position, false, false, null);
    }

    private static Node node(Workspace workspace, StepPath path, Step step) {
        PluginType type = workspace.catalog().find(step.type()).orElse(null);
        Position position = Objects.requireNonNull(step.position());
        List<Problem> errors = workspace.validation().errors().stream()
                .filter(problem -> problem.step().isWithin(path))
                .toList();
        String problem = errors.stream()
                .limit(3)
                .map(error -> error.step().equals(path)
                        ? error.message()
                        : error.step().name() + ": " + error.message())
                .collect(Collectors.joining("\n"));
        return new Node(
                step.name(),
                step.name(),
                detail(workspace, path, step, type),
                Looks.icon(type, ICON_SIZE),
                Looks.tone(type),
                new Point(position.x(), position.y()),
                type == null || type.role() != Role.SOURCE,
                type == null || type.role() != Role.DESTINATION,
                errors.isEmpty() ? null : problem);
    }

    private static String detail(Workspace workspace, StepPath path, Step step, @Nullable PluginType type) {
        if (type == null) {
            return "Missing plugin: " + step.type();
        }
        if (step.isDataFlow()) {
            return step.children().isEmpty()
                    ? "Double-click to fill it"
                    : Wording.count(step.children().size(), "component");
        }
        return workspace.facts(path).map(StepFacts::summary).orElse(type.name());
    }

    static Edge edge(Arrow arrow) {
        if (arrow.link() instanceof DataPath path) {
            return new Edge(
                    arrow.id(),
                    path.from(),
                    arrow.to(),
                    path.output().equals(Output.MAIN) ? "" : path.output(),
                    Tone.MUTED);
        }
        Constraint.On on = ((Constraint) arrow.link()).on();
        Tone tone = switch (on) {
            case SUCCESS -> Tone.SUCCESS;
            case FAILURE -> Tone.FAILURE;
            case COMPLETION -> Tone.ACCENT;
        };
        return new Edge(
                arrow.id(),
                arrow.link().from(),
                arrow.to(),
                on == Constraint.On.SUCCESS ? "" : SettingType.Choice.label(on),
                tone);
    }
}

package io.millrace.designer.flow;

import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.canvas.Diagram;
import io.millrace.designer.canvas.Edge;
import io.millrace.designer.canvas.Node;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.workspace.Looks;
import java.awt.Point;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Positions for steps that the package gives none. */
final class Placement {
    private static final int ROW_BELOW = 100;

    private Placement() {}

    /** Gives every child a position. Those that had none are arranged below those that had one. */
    static Step complete(Step parent) {
        List<Step> unplaced = parent.children().stream()
                .filter(child -> child.position() == null)
                .toList();
        if (unplaced.isEmpty()) {
            return parent;
        }
        int below = parent.children().stream()
                .map(Step::position)
                .filter(Objects::nonNull)
                .mapToInt(position -> position.y() + ROW_BELOW)
                .max()
                .orElse(0);
        Map<String, Point> arranged = arrange(unplaced);
        arranged.values().forEach(point -> point.translate(0, below));
        return move(parent, arranged);
    }

    /** Arranges all children afresh. */
    static Step tidy(Step parent) {
        return move(parent, arrange(parent.children()));
    }

    static Step move(Step parent, Map<String, Point> positions) {
        return parent.mapChildren(child -> {
            Point point = positions.get(child.name());
            return point == null ? child : child.withPosition(new Position(point.x, point.y));
        });
    }

    private static Map<String, Point> arrange(List<Step> steps) {
        List<String> names = steps.stream().map(Step::name).toList();
        List<Node> nodes = names.stream()
                .map(name -> new Node(name, name, "", Looks.icon(null, 20), Tone.MUTED, new Point(), true, true, null))
                .toList();
        List<Edge> edges = steps.stream()
                .flatMap(step -> step.links().stream()
                        .filter(link -> names.contains(link.from()))
                        .map(link ->
                                new Edge(new Arrow(step.name(), link).id(), link.from(), step.name(), "", Tone.MUTED)))
                .toList();
        return Canvas.arrange(new Diagram(nodes, edges));
    }
}

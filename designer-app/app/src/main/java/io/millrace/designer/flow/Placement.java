package io.millrace.designer.flow;

import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.canvas.Geometry;
import java.awt.Point;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the steps and notes of a surface are drawn. Each method takes and returns the surface's root step. */
record Placement(Surface surface) {
    private static final int ROW_BELOW = 100;

    private interface Placer {
        /** Returns a new position, or null to keep the present one. */
        @Nullable
        Point positionOf(Step parent, StepPath path, Step step);
    }

    /** Returns the positions as they are drawn: every step has one, and no container covers a neighbour. */
    Step asDrawn(Step top) {
        Step complete = complete(top);
        return move(complete, Canvas.separate(Diagrams.outline(surface, complete)));
    }

    /** Gives a position to each step that has none, below its placed neighbours. */
    Step complete(Step top) {
        if (isComplete(top)) {
            return top;
        }
        Map<String, Point> arranged = arranged(top);
        return place(top, surface.root(), (parent, path, step) -> {
            Point point = arranged.getOrDefault(surface.idOf(path), new Point());
            return step.position() == null ? new Point(point.x, point.y + rowBelowAll(parent)) : null;
        });
    }

    /** Arranges all steps afresh. */
    Step tidy(Step top) {
        return move(top, arranged(top));
    }

    Step move(Step top, Map<String, Point> positions) {
        return positions.isEmpty()
                ? top
                : place(top, surface.root(), (parent, path, step) -> positions.get(surface.idOf(path)));
    }

    Geometry geometry(Step top) {
        return new Geometry(Diagrams.outline(surface, top));
    }

    private Map<String, Point> arranged(Step top) {
        return Canvas.arrange(Diagrams.outline(surface, top));
    }

    private boolean isComplete(Step parent) {
        return Bundle.allOf(parent).stream()
                .allMatch(child -> child.position() != null && (!surface.isContainer(child) || isComplete(child)));
    }

    private static int rowBelowAll(Step parent) {
        return Bundle.allOf(parent).stream()
                .map(Step::position)
                .filter(Objects::nonNull)
                .mapToInt(position -> position.y() + ROW_BELOW)
                .max()
                .orElse(0);
    }

    private Step place(Step parent, StepPath path, Placer placer) {
        return Bundle.allOf(parent)
                .map(member -> {
                    StepPath inner = Bundle.pathOf(member, path);
                    Point point = placer.positionOf(parent, inner, member);
                    Step placed = point == null ? member : member.withPosition(new Position(point.x, point.y));
                    return surface.isContainer(member) ? place(placed, inner, placer) : placed;
                })
                .replaceAllOf(parent);
    }
}

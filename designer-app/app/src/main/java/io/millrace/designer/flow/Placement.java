package io.millrace.designer.flow;

import io.millrace.core.model.Position;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.designer.canvas.Canvas;
import java.awt.Point;
import java.util.Map;
import java.util.Objects;

/** Where the steps of a surface are drawn. Each method takes and returns the surface's root step. */
record Placement(Surface surface) {
    private static final int ROW_BELOW = 100;

    /** Returns the positions as they are drawn: every step has one, and no container covers a neighbour. */
    Step asDrawn(Step top) {
        Step complete = complete(top);
        return move(complete, Canvas.separate(Diagrams.outline(surface, complete)));
    }

    /** Gives a position to each step that has none, below its placed neighbours. */
    Step complete(Step top) {
        return isComplete(top) ? top : fill(top, surface.root(), arranged(top));
    }

    /** Arranges all steps afresh. */
    Step tidy(Step top) {
        return move(top, arranged(top));
    }

    Step move(Step top, Map<String, Point> positions) {
        return positions.isEmpty() ? top : move(top, surface.root(), positions);
    }

    private Map<String, Point> arranged(Step top) {
        return Canvas.arrange(Diagrams.outline(surface, top));
    }

    private boolean isComplete(Step parent) {
        return parent.children().stream()
                .allMatch(child -> child.position() != null && (!surface.isContainer(child) || isComplete(child)));
    }

    private Step fill(Step parent, StepPath path, Map<String, Point> arranged) {
        int below = parent.children().stream()
                .map(Step::position)
                .filter(Objects::nonNull)
                .mapToInt(position -> position.y() + ROW_BELOW)
                .max()
                .orElse(0);
        return parent.mapChildren(child -> {
            StepPath inner = path.child(child.name());
            Point point = arranged.getOrDefault(surface.idOf(inner), new Point());
            Step placed = child.position() == null ? child.withPosition(new Position(point.x, point.y + below)) : child;
            return surface.isContainer(child) ? fill(placed, inner, arranged) : placed;
        });
    }

    private Step move(Step parent, StepPath path, Map<String, Point> positions) {
        return parent.mapChildren(child -> {
            StepPath inner = path.child(child.name());
            Point point = positions.get(surface.idOf(inner));
            Step placed = point == null ? child : child.withPosition(new Position(point.x, point.y));
            return surface.isContainer(child) ? move(placed, inner, positions) : placed;
        });
    }
}

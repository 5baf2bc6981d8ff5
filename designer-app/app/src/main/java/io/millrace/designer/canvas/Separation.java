package io.millrace.designer.canvas;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pushes nodes down or right until no expanded container touches a sibling. */
final class Separation {
    /** Nodes nearer than this are in each other's way. */
    private static final int LEAST_GAP = 16;
    /** A push leaves room for an arrow. */
    private static final int GAP = 40;

    /** Measured in cards, so that whatever stood below or beside a container before it grew comes after it. */
    private static final Comparator<Rectangle> FROM_TOP_LEFT =
            Comparator.comparingDouble(bounds -> bounds.getX() / Grid.CARD_WIDTH + bounds.getY() / Grid.CARD_HEIGHT);

    private final Nesting nesting;
    private final Map<String, Point> pushed = new LinkedHashMap<>();

    private Separation(Nesting nesting) {
        this.nesting = nesting;
    }

    /** Returns the new positions of the nodes that must move. */
    static Map<String, Point> of(Diagram diagram) {
        Separation separation = new Separation(new Nesting(diagram));
        separation.nesting.measure(separation::clearLevel);
        return separation.pushed;
    }

    private Map<String, Point> clearLevel(@Nullable String parent, Map<String, Rectangle> siblings) {
        if (siblings.keySet().stream().noneMatch(this::pushes)) {
            return pushed;
        }
        Map<String, Rectangle> settled = new HashMap<>();
        siblings.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(FROM_TOP_LEFT))
                .forEachOrdered(entry ->
                        settled.put(entry.getKey(), settle(entry.getKey(), entry.getValue(), settled, parent)));
        return pushed;
    }

    private Rectangle settle(String id, Rectangle bounds, Map<String, Rectangle> settled, @Nullable String parent) {
        // Two cards that the user laid on each other stay as they are.
        boolean blocked = settled.entrySet().stream()
                .anyMatch(other -> crowds(bounds, other.getValue()) && (pushes(id) || pushes(other.getKey())));
        if (!blocked) {
            return bounds;
        }
        Rectangle down = slid(bounds, settled.values(), true);
        Rectangle right = slid(bounds, settled.values(), false);
        // Pushed sideways, a successor would stand above the start of its arrow.
        boolean follows = nesting.edgesIn(parent).stream()
                .anyMatch(edge -> edge.to().equals(id) && settled.containsKey(edge.from()) && pushes(edge.from()));
        Rectangle clear = follows || down.y - bounds.y <= right.x - bounds.x ? down : right;
        pushed.put(id, clear.getLocation());
        return clear;
    }

    private boolean pushes(String id) {
        return nesting.node(id).isExpanded() || pushed.containsKey(id);
    }

    private static Rectangle slid(Rectangle start, Collection<Rectangle> obstacles, boolean down) {
        Rectangle bounds = new Rectangle(start);
        List<Rectangle> inOrder = obstacles.stream()
                .sorted(Comparator.comparingInt(obstacle -> down ? obstacle.y : obstacle.x))
                .toList();
        for (Rectangle obstacle : inOrder) {
            if (crowds(bounds, obstacle)) {
                bounds.setLocation(
                        down ? bounds.x : Grid.snap(obstacle.getMaxX() + GAP),
                        down ? Grid.snap(obstacle.getMaxY() + GAP) : bounds.y);
            }
        }
        return bounds;
    }

    private static boolean crowds(Rectangle one, Rectangle other) {
        return Grid.grown(one, LEAST_GAP).intersects(other);
    }
}

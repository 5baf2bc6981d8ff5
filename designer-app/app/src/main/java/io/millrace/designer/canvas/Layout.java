package io.millrace.designer.canvas;

import static java.util.Objects.requireNonNull;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the shown nodes and edges of a diagram lie on the sheet. */
record Layout(Map<String, Rectangle> bounds, Map<String, Route> routes) {
    static Layout of(Nesting nesting) {
        return routed(nesting, boundsWith(nesting, Map.of()), Map.of());
    }

    /** Returns the layout of a diagram that has the same edges as this one's, which is this one if no node has moved. */
    Layout after(Nesting nesting) {
        Map<String, Rectangle> now = boundsWith(nesting, Map.of());
        return now.equals(bounds) ? this : routed(nesting, now, Map.of());
    }

    /** Returns the layout with some nodes elsewhere in their parents, which grow or shrink to suit. */
    Layout holding(Nesting nesting, Map<String, Point> positions) {
        return routed(nesting, boundsWith(nesting, positions), routes);
    }

    /** Returns the layout with some nodes and their contents elsewhere on the sheet. No size changes. */
    Layout carrying(Nesting nesting, Map<String, Point> corners) {
        Map<String, Rectangle> moved = new LinkedHashMap<>();
        bounds.forEach((id, resting) -> {
            Rectangle now = new Rectangle(resting);
            nesting.lineage(id).filter(corners::containsKey).findFirst().ifPresent(carrier -> {
                Point shift = Grid.relative(
                        requireNonNull(corners.get(carrier)), boundsOf(carrier).getLocation());
                now.translate(shift.x, shift.y);
            });
            moved.put(id, now);
        });
        return routed(nesting, moved, routes);
    }

    /** Returns the area that the nodes and edges cover. */
    Rectangle extent() {
        return Stream.concat(bounds.values().stream(), routes.values().stream().map(Route::bounds))
                .reduce(Rectangle::union)
                .map(Rectangle::new)
                .orElseGet(Rectangle::new);
    }

    Rectangle boundsOf(String node) {
        return requireNonNull(bounds.get(node), () -> "The canvas shows no node '" + node + "'");
    }

    /** Returns the point on the sheet that the children of a container, or of the top level, are measured from. */
    Point originOf(@Nullable String parent) {
        return parent == null ? new Point() : Box.origin(boundsOf(parent));
    }

    private static Map<String, Rectangle> boundsWith(Nesting nesting, Map<String, Point> positions) {
        Map<String, Rectangle> relative = nesting.measure((parent, siblings) -> positions);
        Map<String, Rectangle> onSheet = new LinkedHashMap<>();
        nesting.shown().forEachOrdered(node -> {
            Rectangle own = requireNonNull(relative.get(node.id()));
            Rectangle parent = onSheet.get(nesting.parentOf(node.id()));
            if (parent != null) {
                Point origin = Box.origin(parent);
                own.translate(origin.x, origin.y);
            }
            onSheet.put(node.id(), own);
        });
        return onSheet;
    }

    /** Routes each level on its own. Earlier routes whose ends stay are kept, which is quick and holds them still. */
    private static Layout routed(Nesting nesting, Map<String, Rectangle> bounds, Map<String, Route> earlier) {
        Layout layout = new Layout(bounds, new HashMap<>());
        layout.routeLevel(nesting, null, earlier);
        nesting.shown().filter(Node::isExpanded).forEach(box -> layout.routeLevel(nesting, box.id(), earlier));
        return layout;
    }

    private void routeLevel(Nesting nesting, @Nullable String parent, Map<String, Route> earlier) {
        Map<String, Rectangle> siblings = new LinkedHashMap<>();
        nesting.childrenOf(parent).forEach(node -> siblings.put(node.id(), boundsOf(node.id())));
        Rectangle room = parent == null ? Router.SHEET : Box.room(boundsOf(parent));
        routes.putAll(Router.route(room, siblings, nesting.edgesIn(parent), earlier));
    }
}

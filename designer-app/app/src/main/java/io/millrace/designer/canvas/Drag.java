package io.millrace.designer.canvas;

import java.awt.Graphics2D;
import java.awt.Point;

/** One drag of the pointer, from its first movement to its release. Points are in model units. */
interface Drag {
    void moveTo(Point point);

    /** Reports the gesture. It is not called for a drag that was cancelled. */
    void drop();

    /** Takes back whatever the drag was showing, after a drop or instead of one. */
    default void end() {}

    /** Returns whether a drop would land on a node. */
    default boolean targets(String node) {
        return false;
    }

    /** Returns whether a drop would put a node into an edge. */
    default boolean splits(String edge) {
        return false;
    }

    /** Returns whether a drop would take nodes out of all containers. */
    default boolean targetsTopLevel() {
        return false;
    }

    /** Paints above the diagram. */
    default void paint(Graphics2D g) {}
}

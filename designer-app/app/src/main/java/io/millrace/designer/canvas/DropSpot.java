package io.millrace.designer.canvas;

import java.awt.Point;
import org.jspecify.annotations.Nullable;

/**
 * A place for a new node.
 *
 * @param parent the container, or null for the top level
 * @param position the top left corner, relative to the container's content area
 */
public record DropSpot(@Nullable String parent, Point position) {
    public DropSpot {
        position = new Point(position);
    }

    @Override
    public Point position() {
        return new Point(position);
    }
}

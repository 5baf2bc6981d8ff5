package io.millrace.designer.canvas;

import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.Collection;
import java.util.Comparator;

/** The measures of a container. */
final class Box {
    static final int HEADER = 42;
    static final int RADIUS = 12;

    private static final int SIDE = 30;
    private static final int TOP = 50;
    private static final int BOTTOM = 24;

    private Box() {}

    /** Returns the size that holds some children, and at least one card. */
    static Dimension sizeAround(Collection<Rectangle> children) {
        Rectangle content = Grid.cardAt(new Point());
        children.forEach(content::add);
        return new Dimension(SIDE + content.x + content.width + SIDE, TOP + content.y + content.height + BOTTOM);
    }

    /**
     * Returns how far down newcomers must go so as to cover no child. A container has no spare room to aim at, so most
     * drops would.
     */
    static int dropToClear(Rectangle newcomers, Collection<Rectangle> children) {
        int top = newcomers.y;
        for (Rectangle child : children.stream()
                .sorted(Comparator.comparingInt(each -> each.y))
                .toList()) {
            if (child.intersects(new Rectangle(newcomers.x, top, newcomers.width, newcomers.height))) {
                top = Grid.rowUnder(child.getMaxY());
            }
        }
        return top - newcomers.y;
    }

    /** Returns the point that the positions of children are measured from. */
    static Point origin(Rectangle box) {
        return new Point(box.x + SIDE, box.y + TOP);
    }

    /** Returns what lies under the header. */
    static Rectangle body(Rectangle box) {
        return new Rectangle(box.x, box.y + HEADER, box.width, box.height - HEADER);
    }

    /** Returns where edges between the children should stay. */
    static Rectangle room(Rectangle box) {
        return Grid.grown(body(box), -2);
    }

    static Point chevron(Rectangle bounds, boolean expanded) {
        return new Point(bounds.x + bounds.width - 22, bounds.y + (expanded ? HEADER / 2 + 1 : 26));
    }
}

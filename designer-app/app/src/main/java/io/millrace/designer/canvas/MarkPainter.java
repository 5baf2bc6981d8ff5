package io.millrace.designer.canvas;

import io.millrace.designer.theme.Tone;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.geom.Path2D;

/** Paints the signs on a node: its badges, its breakpoint and the bolt for its handlers. */
final class MarkPainter {
    private static final double DOT_RADIUS = 5;
    private static final int REACH = 8;

    private MarkPainter() {}

    static void paint(Graphics2D g, Look look) {
        Node node = look.node();
        NodeStatus status = look.status();
        if (node.has(Node.Mark.HANDLERS)) {
            paintBolt(g, boltOn(look.bounds()));
        }
        if (node.has(Node.Mark.BREAKPOINT)) {
            Point centre = dotOn(node, look.bounds());
            g.setColor(Ink.background());
            g.fill(Ink.circle(centre, DOT_RADIUS + 1.5));
            g.setColor(Tone.FAILURE.color());
            g.fill(Ink.circle(centre, DOT_RADIUS));
        }
        if (status != null) {
            Badge.of(status.state()).paint(g, look.bounds(), 0);
        }
        if (node.problem() != null) {
            Badge.PROBLEM.paint(g, look.bounds(), status == null ? 0 : 1);
        }
    }

    /** Returns whether a node's breakpoint or bolt is at a point. */
    static boolean covers(Node node, Rectangle bounds, Point point) {
        return (node.has(Node.Mark.BREAKPOINT) && dotOn(node, bounds).distance(point) <= REACH)
                || (node.has(Node.Mark.HANDLERS) && boltOn(bounds).distance(point) <= REACH);
    }

    private static Point dotOn(Node node, Rectangle bounds) {
        return new Point(bounds.x, bounds.y + (node.isExpanded() ? Box.HEADER / 2 + 1 : bounds.height / 2));
    }

    private static Point boltOn(Rectangle bounds) {
        return new Point(bounds.x + bounds.width - 14, bounds.y + bounds.height - 14);
    }

    private static void paintBolt(Graphics2D g, Point centre) {
        Path2D bolt = new Path2D.Double();
        bolt.moveTo(centre.x + 1.5, centre.y - 6);
        bolt.lineTo(centre.x - 4.3, centre.y + 1);
        bolt.lineTo(centre.x - 0.5, centre.y + 1);
        bolt.lineTo(centre.x - 1.5, centre.y + 6);
        bolt.lineTo(centre.x + 4.3, centre.y - 1);
        bolt.lineTo(centre.x + 0.5, centre.y - 1);
        bolt.closePath();
        g.setColor(Ink.faded(Tone.WARNING, 0.3f));
        g.fill(bolt);
        g.setColor(Tone.WARNING.color());
        g.setStroke(Ink.pen(1.1f));
        g.draw(bolt);
    }
}

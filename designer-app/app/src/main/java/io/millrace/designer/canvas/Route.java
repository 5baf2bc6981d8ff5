package io.millrace.designer.canvas;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.stream.IntStream;

/** The way an edge takes: its corners from start to end, and the centre of its label. */
record Route(List<Point> points, Point label) {
    boolean joins(Point start, Point end) {
        return points.get(0).equals(start) && points.get(points.size() - 1).equals(end);
    }

    Rectangle bounds() {
        return boundsOf(points);
    }

    static Rectangle boundsOf(List<Point> points) {
        Rectangle bounds = new Rectangle(points.get(0));
        points.forEach(bounds::add);
        return bounds;
    }

    /** Returns the length of the level stretch that the label lies on, or 0 if it lies on an upright one. */
    int stretchUnderLabel() {
        return IntStream.range(1, points.size())
                .filter(i -> points.get(i - 1).y == label.y && points.get(i).y == label.y)
                .map(i -> Math.abs(points.get(i).x - points.get(i - 1).x))
                .max()
                .orElse(0);
    }

    double distanceTo(Point point) {
        return IntStream.range(1, points.size())
                .mapToDouble(i -> new Line2D.Double(points.get(i - 1), points.get(i)).ptSegDist(point))
                .min()
                .orElseThrow();
    }
}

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

    double distanceTo(Point point) {
        return IntStream.range(1, points.size())
                .mapToDouble(i -> new Line2D.Double(points.get(i - 1), points.get(i)).ptSegDist(point))
                .min()
                .orElseThrow();
    }
}

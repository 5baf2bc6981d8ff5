package io.millrace.designer.canvas;

import java.awt.Point;
import java.util.Map;

/** Hears the user's gestures, on the event thread. The canvas changes nothing until it is shown a new diagram. */
public interface CanvasListener {
    void selectionChanged(Selection selection);

    /** Gives the new top left corner of each node that was dragged or nudged. */
    void moved(Map<String, Point> positions);

    /** The nodes differ, the first has an output and the second an input; other rules are the listener's. */
    void connectRequested(String from, String to);

    /** The title is stripped of outer spaces, is not empty, and differs from the present one. */
    void renameRequested(String node, String newTitle);

    void nodeOpened(String node);

    void edgeOpened(String edge);

    /** Asks for a menu for the selection, at a point in the canvas's coordinates. */
    void menuRequested(Point inCanvas);
}

package io.millrace.designer.canvas;

import java.awt.Point;
import java.util.LinkedHashMap;
import java.util.Map;

/** Moves the selected nodes together. The one that was grabbed snaps to the grid. */
final class MoveDrag implements Drag {
    private final Scene scene;
    private final CanvasListener listener;
    private final Point pressed;
    private final Point grabbed;
    private final Map<String, Point> origins;
    private Map<String, Point> positions;

    MoveDrag(Scene scene, CanvasListener listener, Node node, Point pressed) {
        this.scene = scene;
        this.listener = listener;
        this.pressed = pressed;
        grabbed = node.position();
        origins = scene.selectedPositions();
        positions = origins;
    }

    @Override
    public void moveTo(Point point) {
        positions = Grid.shifted(
                origins,
                Grid.snap(grabbed.x + point.x - pressed.x) - grabbed.x,
                Grid.snap(grabbed.y + point.y - pressed.y) - grabbed.y);
        scene.hold(positions);
    }

    @Override
    public void drop() {
        // A new diagram may have come during the drag.
        Map<String, Point> present = new LinkedHashMap<>(positions);
        present.keySet().retainAll(scene.nodes().keySet());
        if (!positions.equals(origins) && !present.isEmpty()) {
            listener.moved(present);
        }
    }

    @Override
    public void end() {
        scene.hold(Map.of());
    }
}

package io.millrace.designer.canvas;

import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves the selected nodes together, within their parents or to a new one. The one that was grabbed snaps to its neighbours or the grid. One that has no edges can be dropped into an edge. */
final class MoveDrag implements Drag {
    /** A node this far past the right or bottom edge of its container still stays in it, and makes it grow. */
    private static final int STRETCH = 60;

    private final Scene scene;
    private final Camera camera;
    private final CanvasListener listener;
    private final Point pressed;
    private final Map<String, Point> origins;
    private final Map<String, Point> corners = new LinkedHashMap<>();
    private final Rectangle grabbed;
    private final @Nullable String home;
    private final boolean insertable;
    private @Nullable String target;
    private @Nullable String edge;
    private Guides guides;
    private Map<String, Point> positions;

    /** The node must be selected. */
    MoveDrag(Scene scene, Camera camera, CanvasListener listener, Node node, Point pressed) {
        this.scene = scene;
        this.camera = camera;
        this.listener = listener;
        this.pressed = pressed;
        origins = scene.selectedPositions();
        origins.keySet().forEach(id -> corners.put(id, scene.card(id).getLocation()));
        String carrier = scene.nesting()
                .lineage(node.id())
                .filter(origins::containsKey)
                .findFirst()
                .orElseThrow();
        grabbed = scene.card(carrier);
        home = scene.nesting().parentOf(carrier);
        target = home;
        positions = origins;
        guides = new Guides(grabbed.getLocation(), List.of());
        Node moved = scene.nesting().node(carrier);
        insertable = origins.size() == 1
                && moved.hasInput()
                && moved.hasOutput()
                && !scene.nesting().isConnected(carrier);
    }

    @Override
    public void moveTo(Point point) {
        Rectangle dragged = new Rectangle(grabbed);
        dragged.translate(point.x - pressed.x, point.y - pressed.y);
        target = parentAt(point, new Point(Grid.snap(dragged.x), Grid.snap(dragged.y)));
        guides = Guides.of(dragged, neighbours());
        Point shift = Grid.relative(guides.corner(), grabbed.getLocation());
        edge = insertable ? edgeUnder(point, dragged) : null;
        if (staysHome()) {
            boolean topLevel =
                    origins.keySet().stream().allMatch(id -> scene.nesting().parentOf(id) == null);
            positions = Grid.shifted(origins, shift.x, shift.y, topLevel ? -camera.inset() : 0);
            scene.hold(positions);
        } else {
            Point origin = scene.resting().originOf(target);
            positions = Grid.shifted(corners, shift.x - origin.x, shift.y - origin.y);
            scene.carry(Grid.shifted(positions, origin.x, origin.y));
        }
    }

    private List<Rectangle> neighbours() {
        Rectangle view = camera.visibleArea();
        return scene.nesting().childrenOf(target).stream()
                .filter(node -> !origins.containsKey(node.id()))
                .map(node -> scene.resting().boundsOf(node.id()))
                .filter(view::intersects)
                .toList();
    }

    private @Nullable String edgeUnder(Point pointer, Rectangle dragged) {
        Point centre = new Point((int) dragged.getCenterX(), (int) dragged.getCenterY());
        return scene.picker()
                .edgeToSplit(pointer, target)
                .or(() -> scene.picker().edgeToSplit(centre, target))
                .orElse(null);
    }

    /** Judges by the resting layout, since a container that grows with the drag could never be left. */
    private @Nullable String parentAt(Point pointer, Point corner) {
        List<String> around =
                scene.nesting().lineage(home).filter(scene.nodes()::containsKey).toList();
        return scene.picker()
                .containerAt(pointer, origins.keySet())
                .filter(under -> !around.contains(under))
                .or(() -> around.stream()
                        .filter(id -> keeps(scene.resting().boundsOf(id), pointer, corner))
                        .findFirst())
                .orElse(null);
    }

    private static boolean keeps(Rectangle box, Point pointer, Point corner) {
        return pointer.x >= box.x
                && pointer.y >= box.y
                && corner.x <= box.getMaxX() + STRETCH
                && corner.y <= box.getMaxY() + STRETCH;
    }

    private boolean staysHome() {
        return Objects.equals(target, home);
    }

    @Override
    public boolean targets(String node) {
        return !staysHome() && node.equals(target);
    }

    @Override
    public boolean splits(String candidate) {
        return candidate.equals(edge);
    }

    @Override
    public void paint(Graphics2D g) {
        guides.paint(g);
    }

    @Override
    public boolean targetsTopLevel() {
        return !staysHome() && target == null;
    }

    @Override
    public void drop() {
        // A new diagram may have come during the drag.
        Map<String, Point> present = new LinkedHashMap<>(positions);
        present.keySet().retainAll(scene.nodes().keySet());
        if (present.isEmpty() || (target != null && !scene.nodes().containsKey(target))) {
            return;
        }
        if (edge != null) {
            present.forEach((node, position) -> listener.insertRequested(
                    node, new DropSpot(target, new Point(Math.max(0, position.x), position.y), edge)));
        } else if (!staysHome()) {
            listener.reparented(target == null ? present : clearOfChildren(present), target);
        } else if (!positions.equals(origins)) {
            listener.moved(rightOfOrigin(present));
        }
    }

    /** No position may be negative, so nodes dragged into the camera's inset move the whole top level right instead. */
    private Map<String, Point> rightOfOrigin(Map<String, Point> moved) {
        int overshoot =
                -moved.values().stream().mapToInt(position -> position.x).min().orElseThrow();
        if (overshoot <= 0) {
            return moved;
        }
        Map<String, Point> all = new LinkedHashMap<>();
        scene.nesting().childrenOf(null).forEach(node -> all.put(node.id(), node.position()));
        all.putAll(moved);
        camera.followShift(overshoot);
        return Grid.shifted(all, overshoot, 0);
    }

    private Map<String, Point> clearOfChildren(Map<String, Point> newcomers) {
        Rectangle area = newcomers.entrySet().stream()
                .map(entry -> new Rectangle(
                        entry.getValue(), scene.card(entry.getKey()).getSize()))
                .reduce(Rectangle::union)
                .orElseThrow();
        Map<String, Rectangle> children = scene.level(target);
        // What the nodes are leaving is about to shrink, so where they were aimed may well be free.
        children.keySet().removeAll(scene.nesting().lineage(home).toList());
        children.keySet().removeAll(newcomers.keySet());
        return Grid.shifted(newcomers, 0, Box.dropToClear(area, children.values()));
    }

    @Override
    public void end() {
        scene.hold(Map.of());
    }
}

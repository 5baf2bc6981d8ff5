package io.millrace.designer.canvas;

import static java.util.Objects.requireNonNull;

import com.mxgraph.model.mxCell;
import com.mxgraph.model.mxGeometry;
import com.mxgraph.view.mxGraph;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A diagram as JGraphX cells, with what is passing: the selection, the run, and where a drag holds some nodes. A
 * vertex's value is its {@link Node} and an edge's its {@link Edge}.
 */
final class Scene {
    private final mxGraph graph = new mxGraph();
    private Diagram shown = new Diagram(List.of(), List.of());
    private Map<String, Node> nodes = new LinkedHashMap<>();
    private Map<String, Edge> edges = Map.of();
    private Nesting nesting = new Nesting(shown);
    private Layout resting = Layout.of(nesting);
    private Layout layout = resting;
    private Map<String, Point> held = Map.of();
    private Map<String, Point> carried = Map.of();
    private Map<String, NodeStatus> statuses = Map.of();
    private Map<String, String> runLabels = Map.of();
    private Map<String, Tint> tints = Map.of();
    private Selection selection = Selection.NONE;

    Scene() {
        graph.setLabelsVisible(false);
    }

    mxGraph graph() {
        return graph;
    }

    boolean shows(Diagram diagram) {
        return diagram.equals(shown);
    }

    void show(Diagram diagram) {
        nesting = new Nesting(diagram);
        resting = diagram.edges().equals(shown.edges()) ? resting.after(nesting) : Layout.of(nesting);
        shown = diagram;
        nodes = new LinkedHashMap<>();
        nesting.shown().forEachOrdered(node -> nodes.put(node.id(), node));
        edges = new LinkedHashMap<>();
        diagram.edges().stream()
                .filter(edge -> resting.routes().containsKey(edge.id()))
                .forEach(edge -> edges.put(edge.id(), edge));
        select(selection);
        layOut();
        // One new root is far cheaper than a change event for each cell, and nothing else refers to the cells.
        mxCell root = new mxCell();
        root.insert(filled(new mxCell(), null));
        graph.getModel().setRoot(root);
    }

    /** Shows some nodes at other positions in their parents, until this is called with an empty map. */
    void hold(Map<String, Point> positions) {
        displace(positions, Map.of());
    }

    /** Shows some nodes on their way to another parent, at points of the sheet, until {@link #hold} is called. */
    void carry(Map<String, Point> corners) {
        displace(Map.of(), corners);
    }

    private void displace(Map<String, Point> positions, Map<String, Point> corners) {
        if (!positions.equals(held) || !corners.equals(carried)) {
            held = positions;
            carried = corners;
            layOut();
        }
    }

    private void layOut() {
        if (!carried.isEmpty()) {
            layout = resting.carrying(nesting, carried);
        } else {
            layout = held.isEmpty() ? resting : resting.holding(nesting, held);
        }
    }

    /** Returns whether a node is on its way to another parent, or inside one that is. */
    boolean isCarried(String node) {
        return !carried.isEmpty() && nesting.lineage(node).anyMatch(carried::containsKey);
    }

    private mxCell filled(mxCell holder, @Nullable String parent) {
        Map<String, mxCell> vertices = new HashMap<>();
        for (Node node : nesting.childrenOf(parent)) {
            Rectangle bounds = resting.boundsOf(node.id());
            Point corner = Grid.relative(
                    bounds.getLocation(),
                    parent == null ? new Point() : resting.boundsOf(parent).getLocation());
            mxCell vertex = new mxCell(node, new mxGeometry(corner.x, corner.y, bounds.width, bounds.height), null);
            vertex.setVertex(true);
            holder.insert(node.isExpanded() ? filled(vertex, node.id()) : vertex);
            vertices.put(node.id(), vertex);
        }
        for (Edge edge : nesting.edgesIn(parent)) {
            mxCell cell = new mxCell(edge, new mxGeometry(), null);
            cell.setEdge(true);
            requireNonNull(vertices.get(edge.from())).insertEdge(cell, true);
            requireNonNull(vertices.get(edge.to())).insertEdge(cell, false);
            holder.insert(cell);
        }
        return holder;
    }

    Nesting nesting() {
        return nesting;
    }

    /** Returns the bounds of a level's nodes, relative to their parent. */
    Map<String, Rectangle> level(@Nullable String parent) {
        Map<String, Rectangle> bounds = nesting.measure((level, siblings) -> Map.of());
        bounds.keySet().removeIf(id -> !Objects.equals(nesting.parentOf(id), parent));
        return bounds;
    }

    Picker picker() {
        return new Picker(this);
    }

    /** Returns the layout as it is without the drag in progress. */
    Layout resting() {
        return resting;
    }

    /** Returns the nodes that are shown, from the lowest to the topmost. */
    Map<String, Node> nodes() {
        return nodes;
    }

    Map<String, Edge> edges() {
        return edges;
    }

    /** Returns the bounds of a card or a container on the sheet. */
    Rectangle card(String node) {
        return layout.boundsOf(node);
    }

    Route route(String edge) {
        return requireNonNull(layout.routes().get(edge), () -> "The canvas shows no edge '" + edge + "'");
    }

    Selection everything() {
        return new Selection(nodes.keySet(), edges.keySet());
    }

    Selection selection() {
        return selection;
    }

    /** Selects those of the items that are in the diagram. */
    void select(Selection wanted) {
        selection = wanted.minus(wanted.minus(everything()));
    }

    /** Returns the positions of the selected nodes, but for those that a selected container takes along. */
    Map<String, Point> selectedPositions() {
        Map<String, Point> positions = new LinkedHashMap<>();
        selection.nodes().stream()
                .filter(id -> nesting.lineage(nesting.parentOf(id)).noneMatch(selection.nodes()::contains))
                .forEach(id -> positions.put(id, nesting.node(id).position()));
        return positions;
    }

    Rectangle extent() {
        return layout.extent();
    }

    /** Returns the area that some items cover, if there are any. */
    Optional<Rectangle> boundsOf(Selection items) {
        return Stream.concat(
                        items.nodes().stream().map(this::card),
                        items.edges().stream().map(id -> route(id).bounds()))
                .reduce(Rectangle::union);
    }

    /** Takes the state of a run, and returns the items that look different now. */
    Selection showRun(Map<String, NodeStatus> newStatuses, Map<String, String> newLabels) {
        Selection changed = new Selection(
                differing(nodes.keySet(), statuses, newStatuses), differing(edges.keySet(), runLabels, newLabels));
        statuses = Map.copyOf(newStatuses);
        runLabels = Map.copyOf(newLabels);
        return changed;
    }

    private static <T> Set<String> differing(Set<String> ids, Map<String, T> before, Map<String, T> after) {
        return ids.stream()
                .filter(id -> !Objects.equals(before.get(id), after.get(id)))
                .collect(Collectors.toSet());
    }

    @Nullable
    NodeStatus status(String node) {
        return statuses.get(node);
    }

    void setTints(Map<String, Tint> byNode) {
        tints = Map.copyOf(byNode);
    }

    Optional<Tint> tint(String node) {
        return Optional.ofNullable(tints.get(node));
    }

    List<Rectangle> runningCards() {
        return statuses.entrySet().stream()
                .filter(entry -> entry.getValue().state() == RunState.RUNNING && nodes.containsKey(entry.getKey()))
                .map(entry -> card(entry.getKey()))
                .toList();
    }

    String detail(Node node) {
        NodeStatus status = statuses.get(node.id());
        return status == null || status.detail().isEmpty() ? node.detail() : status.detail();
    }

    /** Returns the bounds of an edge's label. A run's gets all the room there is, since it ends in a count. */
    Rectangle pill(Edge edge) {
        return EdgePainter.pill(route(edge.id()), label(edge), !runLabels.containsKey(edge.id()));
    }

    String label(Edge edge) {
        return runLabels.getOrDefault(edge.id(), edge.label());
    }
}

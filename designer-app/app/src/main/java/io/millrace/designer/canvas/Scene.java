package io.millrace.designer.canvas;

import static java.util.Objects.requireNonNull;

import com.mxgraph.model.mxCell;
import com.mxgraph.model.mxGeometry;
import com.mxgraph.view.mxGraph;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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
    private static final int EDGE_REACH = 6;

    private final mxGraph graph = new mxGraph();
    private Map<String, Node> nodes = Map.of();
    private Map<String, Edge> edges = Map.of();
    private Map<String, Rectangle> cards = Map.of();
    private Map<String, Route> routes = Map.of();
    private Map<String, Route> restingRoutes = Map.of();
    private Map<String, Point> held = Map.of();
    private Map<String, NodeStatus> statuses = Map.of();
    private Map<String, String> runLabels = Map.of();
    private Selection selection = Selection.NONE;

    Scene() {
        graph.setLabelsVisible(false);
    }

    mxGraph graph() {
        return graph;
    }

    void show(Diagram diagram) {
        nodes = new LinkedHashMap<>();
        diagram.nodes().forEach(node -> nodes.put(node.id(), node));
        edges = new LinkedHashMap<>();
        diagram.edges().stream()
                .filter(edge -> nodes.containsKey(edge.from()) && nodes.containsKey(edge.to()))
                .forEach(edge -> edges.put(edge.id(), edge));
        select(selection);
        restingRoutes = Router.route(cardsWith(Map.of()), List.copyOf(edges.values()), Map.of());
        layOut();
        buildCells();
    }

    /** Shows some nodes away from their positions, until this is called with an empty map. */
    void hold(Map<String, Point> positions) {
        if (!positions.equals(held)) {
            held = positions;
            layOut();
        }
    }

    /** A drag routes only the edges that it moves, which is quick and keeps the others still. */
    private void layOut() {
        cards = cardsWith(held);
        routes = held.isEmpty() ? restingRoutes : Router.route(cards, List.copyOf(edges.values()), restingRoutes);
    }

    private Map<String, Rectangle> cardsWith(Map<String, Point> positions) {
        Map<String, Rectangle> result = new LinkedHashMap<>();
        nodes.forEach((id, node) -> result.put(id, Grid.cardAt(positions.getOrDefault(id, node.position()))));
        return result;
    }

    private void buildCells() {
        mxCell layer = new mxCell();
        Map<String, mxCell> vertices = new HashMap<>();
        nodes.forEach((id, node) -> {
            Rectangle card = Grid.cardAt(node.position());
            mxCell vertex = new mxCell(node, new mxGeometry(card.x, card.y, card.width, card.height), null);
            vertex.setVertex(true);
            layer.insert(vertex);
            vertices.put(id, vertex);
        });
        edges.forEach((id, edge) -> {
            mxCell cell = new mxCell(edge, new mxGeometry(), null);
            cell.setEdge(true);
            requireNonNull(vertices.get(edge.from())).insertEdge(cell, true);
            requireNonNull(vertices.get(edge.to())).insertEdge(cell, false);
            layer.insert(cell);
        });
        // One new root is far cheaper than a change event for each cell, and nothing else refers to the cells.
        mxCell root = new mxCell();
        root.insert(layer);
        graph.getModel().setRoot(root);
    }

    Map<String, Node> nodes() {
        return nodes;
    }

    Map<String, Edge> edges() {
        return edges;
    }

    Collection<Rectangle> cards() {
        return cards.values();
    }

    Rectangle card(String node) {
        return requireNonNull(cards.get(node), () -> "The diagram has no node '" + node + "'");
    }

    Route route(String edge) {
        return requireNonNull(routes.get(edge), () -> "The diagram has no edge '" + edge + "'");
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

    Map<String, Point> selectedPositions() {
        Map<String, Point> positions = new LinkedHashMap<>();
        selection.nodes().forEach(id -> positions.put(id, card(id).getLocation()));
        return positions;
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

    List<Rectangle> runningCards() {
        return statuses.entrySet().stream()
                .filter(entry -> entry.getValue().state() == RunState.RUNNING && cards.containsKey(entry.getKey()))
                .map(entry -> card(entry.getKey()))
                .toList();
    }

    String detail(Node node) {
        NodeStatus status = statuses.get(node.id());
        return status == null || status.detail().isEmpty() ? node.detail() : status.detail();
    }

    String label(Edge edge) {
        return runLabels.getOrDefault(edge.id(), edge.label());
    }

    /** Returns the topmost node whose card or badge is at a point. */
    Optional<Node> nodeAt(Point point) {
        return nodes.values().stream()
                .filter(node -> card(node.id()).contains(point) || hasBadgeAt(node, point))
                .reduce((lower, upper) -> upper);
    }

    private boolean hasBadgeAt(Node node, Point point) {
        return (node.problem() != null || statuses.containsKey(node.id()))
                && Badge.boundsOn(card(node.id())).contains(point);
    }

    /** Returns the edge whose label is at a point, or else the nearest one within reach. */
    Optional<Edge> edgeAt(Point point) {
        return edges.values().stream()
                .filter(edge -> EdgePainter.labelArea(route(edge.id())).contains(point))
                .filter(edge -> !label(edge).isEmpty()
                        && EdgePainter.pill(route(edge.id()), label(edge)).contains(point))
                .reduce((lower, upper) -> upper)
                .or(() -> edges.values().stream()
                        .filter(edge -> route(edge.id()).distanceTo(point) <= EDGE_REACH)
                        .min(Comparator.comparingDouble(edge -> route(edge.id()).distanceTo(point))));
    }

    /** Returns the node or edge at a point, as a selection of one item or none. */
    Selection itemAt(Point point) {
        return nodeAt(point)
                .map(node -> Selection.ofNode(node.id()))
                .or(() -> edgeAt(point).map(edge -> Selection.ofEdge(edge.id())))
                .orElse(Selection.NONE);
    }

    /** Returns the nodes that an area touches and the edges that lie wholly inside it. */
    Selection itemsIn(Rectangle area) {
        return new Selection(
                new LinkedHashSet<>(nodes.keySet().stream()
                        .filter(id -> area.intersects(card(id)))
                        .toList()),
                new LinkedHashSet<>(edges.keySet().stream()
                        .filter(id -> route(id).points().stream().allMatch(area::contains))
                        .toList()));
    }
}

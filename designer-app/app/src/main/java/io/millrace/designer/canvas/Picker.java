package io.millrace.designer.canvas;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Finds what a scene shows at a point or in an area. */
final class Picker {
    private static final int EDGE_REACH = 6;
    private static final int DROP_REACH = 24;
    private static final int HANDLE_REACH = 11;
    private static final int CHEVRON_REACH = 12;

    private final Scene scene;

    Picker(Scene scene) {
        this.scene = scene;
    }

    /** Returns the topmost node whose bounds, badge or breakpoint are at a point. */
    Optional<Node> nodeAt(Point point) {
        return topmost(node -> scene.card(node.id()).contains(point) || hasSignAt(node, point));
    }

    boolean hasSignAt(Node node, Point point) {
        Rectangle card = scene.card(node.id());
        boolean hasBadge = node.problem() != null || scene.status(node.id()) != null;
        return (hasBadge && Badge.boundsOn(card).contains(point)) || MarkPainter.covers(node, card, point);
    }

    /** Returns the node whose connecting handle is at a point. */
    Optional<Node> handleAt(Point point) {
        return topmost(
                node -> node.hasOutput() && Grid.handleOf(scene.card(node.id())).distance(point) <= HANDLE_REACH);
    }

    Optional<Node> chevronAt(Point point) {
        return nodeAt(point)
                .filter(node -> node.isContainer()
                        && Box.chevron(scene.card(node.id()), node.isExpanded()).distance(point) <= CHEVRON_REACH);
    }

    /** Returns the container whose body is at a point with no node on top of it. */
    Optional<Node> bodyAt(Point point) {
        return nodeAt(point)
                .filter(node ->
                        node.isExpanded() && Box.body(scene.card(node.id())).contains(point));
    }

    /** Returns the innermost expanded container that rests at a point and lies in none of some nodes. */
    Optional<String> containerAt(Point point, Set<String> leftOut) {
        return topmost(node -> node.isExpanded()
                        && scene.resting().boundsOf(node.id()).contains(point)
                        && scene.nesting().lineage(node.id()).noneMatch(leftOut::contains))
                .map(Node::id);
    }

    private Optional<Node> topmost(Predicate<Node> test) {
        return scene.nodes().values().stream().filter(test).reduce((lower, upper) -> upper);
    }

    /** Returns the edge whose label is at a point, or else the nearest one within reach. */
    private Optional<Edge> edgeAt(Point point) {
        Collection<Edge> edges = scene.edges().values();
        return edges.stream()
                .filter(edge -> EdgePainter.labelArea(scene.route(edge.id())).contains(point))
                .filter(edge -> !scene.label(edge).isEmpty() && scene.pill(edge).contains(point))
                .reduce((lower, upper) -> upper)
                .or(() -> nearest(edges, point, EDGE_REACH));
    }

    /** Returns the edge of a level that a node dropped at a point would be put into. */
    Optional<String> edgeToSplit(Point point, @Nullable String parent) {
        return nearest(scene.nesting().edgesIn(parent), point, DROP_REACH).map(Edge::id);
    }

    private Optional<Edge> nearest(Collection<Edge> edges, Point point, int reach) {
        ToDoubleFunction<Edge> distance = edge -> scene.route(edge.id()).distanceTo(point);
        return edges.stream()
                .filter(edge ->
                        Grid.grown(scene.route(edge.id()).bounds(), reach + 1).contains(point))
                .filter(edge -> distance.applyAsDouble(edge) <= reach)
                .min(Comparator.comparingDouble(distance));
    }

    /** Returns the node or edge at a point, as a selection of one item or none. Edges lie on top of a container's body. */
    Selection itemAt(Point point) {
        Selection node =
                nodeAt(point).map(found -> Selection.ofNode(found.id())).orElse(Selection.NONE);
        return node.isEmpty() || bodyAt(point).isPresent()
                ? edgeAt(point).map(edge -> Selection.ofEdge(edge.id())).orElse(node)
                : node;
    }

    /** Returns the nodes of one level that an area touches, and its edges that lie wholly inside the area. */
    Selection itemsIn(Rectangle area, @Nullable String parent) {
        return new Selection(
                new LinkedHashSet<>(scene.nesting().childrenOf(parent).stream()
                        .map(Node::id)
                        .filter(id -> scene.nodes().containsKey(id) && area.intersects(scene.card(id)))
                        .toList()),
                new LinkedHashSet<>(scene.nesting().edgesIn(parent).stream()
                        .map(Edge::id)
                        .filter(id -> scene.edges().containsKey(id)
                                && scene.route(id).points().stream().allMatch(area::contains))
                        .toList()));
    }
}

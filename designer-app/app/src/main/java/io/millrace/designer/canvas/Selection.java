package io.millrace.designer.canvas;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The ids of the selected nodes and edges. The sets keep their order. */
public record Selection(Set<String> nodes, Set<String> edges) {
    public static final Selection NONE = new Selection(Set.of(), Set.of());

    public Selection {
        nodes = Collections.unmodifiableSet(new LinkedHashSet<>(nodes));
        edges = Collections.unmodifiableSet(new LinkedHashSet<>(edges));
    }

    public static Selection ofNode(String id) {
        return new Selection(Set.of(id), Set.of());
    }

    public static Selection ofEdge(String id) {
        return new Selection(Set.of(), Set.of(id));
    }

    public boolean isEmpty() {
        return nodes.isEmpty() && edges.isEmpty();
    }

    /** Returns the node, or else the edge, that was added last. */
    Selection last() {
        Stream<Selection> items = nodes.isEmpty()
                ? edges.stream().map(Selection::ofEdge)
                : nodes.stream().map(Selection::ofNode);
        return items.reduce((earlier, later) -> later).orElse(NONE);
    }

    boolean includes(Selection other) {
        return nodes.containsAll(other.nodes) && edges.containsAll(other.edges);
    }

    Selection plus(Selection other) {
        return new Selection(union(nodes, other.nodes), union(edges, other.edges));
    }

    Selection minus(Selection other) {
        return new Selection(difference(nodes, other.nodes), difference(edges, other.edges));
    }

    private static Set<String> union(Set<String> first, Set<String> second) {
        Set<String> result = new LinkedHashSet<>(first);
        result.addAll(second);
        return result;
    }

    private static Set<String> difference(Set<String> first, Set<String> second) {
        Set<String> result = new LinkedHashSet<>(first);
        result.removeAll(second);
        return result;
    }
}

package io.millrace.designer.canvas;

import java.util.List;

/** What a canvas shows. Later nodes lie on top of earlier ones; an edge that lacks one of its nodes is not drawn. */
public record Diagram(List<Node> nodes, List<Edge> edges) {
    public Diagram {
        nodes = List.copyOf(nodes);
        edges = List.copyOf(edges);
    }
}

package io.millrace.designer.canvas;

import java.util.List;

/**
 * What a canvas shows. Ids are unique across all levels. Later nodes lie on top of earlier siblings; an edge is drawn
 * only if it joins two siblings.
 */
public record Diagram(List<Node> nodes, List<Edge> edges) {
    public Diagram {
        nodes = List.copyOf(nodes);
        edges = List.copyOf(edges);
    }
}

package io.millrace.web.record;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a record's rows: the record itself, or a copy for each item of one list, which takes that list's place. */
final class Expansion {
    private final List<String> steps;

    Expansion(String path) {
        this.steps = FieldPath.parse(path.strip()).steps();
    }

    List<Node> rows(Node record) {
        return steps.isEmpty() ? List.of(record) : expand(record, 0);
    }

    /** A record whose list is empty or missing still makes one row. */
    private List<Node> expand(Node node, int depth) {
        Node child = depth < steps.size() ? node.fields().get(steps.get(depth)) : null;
        if (child == null) {
            return List.of(node);
        }
        List<Node> rows = new ArrayList<>();
        for (Node item : child.asItems().isEmpty() ? List.of(Node.NULL) : child.asItems()) {
            for (Node part : expand(item, depth + 1)) {
                Map<String, Node> fields = new LinkedHashMap<>(node.fields());
                fields.put(steps.get(depth), part);
                rows.add(new Node(node.kind(), node.text(), fields, List.of()));
            }
        }
        return rows;
    }

    boolean isFoundIn(Node record) {
        return reaches(record, 0);
    }

    private boolean reaches(Node node, int depth) {
        if (depth == steps.size()) {
            return true;
        }
        Node child = node.fields().get(steps.get(depth));
        return child != null
                && (child.asItems().isEmpty() || child.asItems().stream().anyMatch(item -> reaches(item, depth + 1)));
    }
}

package io.millrace.designer.flow;

import io.millrace.core.model.Constraint;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Link;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A link, together with the step that it enters. */
record Arrow(String to, Link link) {
    /** Lists the arrows among a step's children, without those that come from nowhere. */
    static List<Arrow> allIn(Step parent) {
        Set<String> names = parent.children().stream().map(Step::name).collect(Collectors.toSet());
        return parent.children().stream()
                .flatMap(child -> child.links().stream()
                        .filter(link -> names.contains(link.from()))
                        .map(link -> new Arrow(child.name(), link)))
                .distinct()
                .toList();
    }

    /** Returns what the canvas calls it. */
    String id() {
        String kind = link instanceof DataPath path
                ? path.output()
                : ((Constraint) link).on().key();
        return StepPath.of(link.from(), kind, to).toString();
    }

    Step removeFrom(Step parent) {
        return parent.mapChildren(child -> child.name().equals(to)
                ? child.withLinks(child.links().stream()
                        .filter(other -> !other.equals(link))
                        .toList())
                : child);
    }

    /** Adds it in place of what it contradicts: a component's one input, or a constraint between the same two tasks. */
    Step addTo(Step parent) {
        return parent.mapChildren(child -> {
            if (!child.name().equals(to)) {
                return child;
            }
            boolean replaces = child.links().stream().anyMatch(this::contradicts);
            return replaces
                    ? child.withLinks(child.links().stream()
                            .map(other -> contradicts(other) ? link : other)
                            .distinct()
                            .toList())
                    : child.plusLink(link);
        });
    }

    private boolean contradicts(Link other) {
        return link instanceof DataPath || other.from().equals(link.from());
    }
}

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
record Arrow(StepPath to, Link link) {
    /** Lists the arrows among a step's children, without those that come from nowhere. */
    static List<Arrow> among(Step parent, StepPath path) {
        Set<String> names = parent.children().stream().map(Step::name).collect(Collectors.toSet());
        return parent.children().stream()
                .flatMap(child -> child.links().stream()
                        .filter(link -> names.contains(link.from()))
                        .map(link -> new Arrow(path.child(child.name()), link)))
                .distinct()
                .toList();
    }

    StepPath from() {
        return to.renamed(link.from());
    }

    /** Returns what the canvas calls it. */
    String idOn(Surface surface) {
        return surface.idOf(from().child(
                        link instanceof DataPath path
                                ? path.output()
                                : ((Constraint) link).on().key())
                .child(to.name()));
    }

    Step removeFrom(Step target) {
        return target.withLinks(
                target.links().stream().filter(other -> !other.equals(link)).toList());
    }

    /** Adds it in place of what it contradicts: a component's one input, or a constraint between the same two tasks. */
    Step addTo(Step target) {
        return target.links().stream().anyMatch(this::contradicts)
                ? target.withLinks(target.links().stream()
                        .map(other -> contradicts(other) ? link : other)
                        .distinct()
                        .toList())
                : target.plusLink(link);
    }

    private boolean contradicts(Link other) {
        return link instanceof DataPath || other.from().equals(link.from());
    }
}

package io.millrace.designer.flow;

import io.millrace.core.model.Link;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A move of some steps into one container. Arrows among steps that move together stay; a name that is taken there gets a number. */
final class Reparenting {
    private final StepPath target;
    private final Map<StepPath, StepPath> newPaths = new LinkedHashMap<>();
    private final boolean cutsArrows;

    Reparenting(PackageDefinition definition, List<StepPath> steps, StepPath target) {
        this.target = target;
        Step filling = definition.find(target).orElseThrow();
        for (StepPath step : steps) {
            if (!step.parent().equals(target)) {
                String name = filling.freeChildName(step.name());
                filling = filling.plusChild(Step.of(name, ""));
                newPaths.put(step, target.child(name));
            }
        }
        this.cutsArrows = newPaths.keySet().stream()
                .map(StepPath::parent)
                .distinct()
                .flatMap(parent -> Arrow.among(definition.find(parent).orElseThrow(), parent).stream())
                .anyMatch(arrow -> newPaths.containsKey(arrow.from()) != newPaths.containsKey(arrow.to()));
    }

    Map<StepPath, StepPath> newPaths() {
        return newPaths;
    }

    boolean cutsArrows() {
        return cutsArrows;
    }

    PackageDefinition apply(PackageDefinition definition) {
        PackageDefinition changed = definition;
        for (Map.Entry<StepPath, StepPath> move : newPaths.entrySet()) {
            StepPath from = move.getKey();
            Step step = definition.find(from).orElseThrow();
            List<Link> kept = step.links().stream()
                    .filter(link -> newPaths.containsKey(from.renamed(link.from())))
                    .map(link -> link.withFrom(Objects.requireNonNull(newPaths.get(from.renamed(link.from())))
                            .name()))
                    .toList();
            changed = changed.update(from.parent(), parent -> parent.minusChild(from.name()))
                    .update(
                            target,
                            parent -> parent.plusChild(
                                    step.withName(move.getValue().name()).withLinks(kept)));
        }
        return changed;
    }
}

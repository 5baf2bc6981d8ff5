package io.millrace.designer.flow;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A move of some steps and notes into one container. Arrows among steps that move together stay; a name that is taken there
 * gets a number.
 *
 * @param result the package after the move
 */
record Reparenting(PackageDefinition result, Map<StepPath, StepPath> newPaths, boolean cutsArrows) {
    static Reparenting of(PackageDefinition definition, List<StepPath> members, StepPath target) {
        PackageDefinition changed = definition;
        Map<StepPath, StepPath> newPaths = new LinkedHashMap<>();
        boolean cuts = false;
        for (Map.Entry<StepPath, List<StepPath>> level :
                Bundle.byParent(members).entrySet()) {
            StepPath from = level.getKey();
            if (!from.equals(target)) {
                Step parent = changed.find(from).orElseThrow();
                Bundle leaving = Bundle.pick(parent, level.getValue());
                Bundle arriving = leaving.namedFor(changed.find(target).orElseThrow());
                Map<StepPath, StepPath> moves = leaving.moves(from, arriving, target);
                cuts |= Arrow.among(parent, from).stream()
                        .anyMatch(arrow -> moves.containsKey(arrow.from()) != moves.containsKey(arrow.to()));
                newPaths.putAll(moves);
                changed = changed.update(from, step -> Bundle.without(step, level.getValue()))
                        .update(target, arriving::addTo);
            }
        }
        return new Reparenting(changed, newPaths, cuts);
    }
}

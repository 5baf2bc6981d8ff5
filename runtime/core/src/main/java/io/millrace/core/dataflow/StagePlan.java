package io.millrace.core.dataflow;

import io.millrace.api.flow.OnError;
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.core.dataflow.PlannedComponent.InputPort;
import io.millrace.core.dataflow.PlannedComponent.OutputPort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Says which ordered components of a stage may end its source early, and which may run ahead: take the next chunk while
 * the one before is still downstream. A stage is a tree, since a gatherer reads one input at a time.
 *
 * @param sourceEnders the components that may end the source when they need no more rows
 * @param levels for each component that runs ahead, the number of {@code holders} upstream of it. Chunks pass through
 *     each level one at a time.
 * @param holders those of them whose output is held until the whole chunk has passed through their level
 */
record StagePlan(
        List<PlannedComponent> sourceEnders,
        Map<PlannedComponent, Integer> levels,
        Set<PlannedComponent> holders,
        int levelCount) {
    static final StagePlan NONE = new StagePlan(List.of(), Map.of(), Set.of(), 0);

    static StagePlan after(PlannedComponent root, boolean mayEndEarly, FlowState parts) {
        List<PlannedComponent> members = downstreamOf(root, parts);
        if (members.stream().noneMatch(member -> member.hasShape(Shape.ORDERED))) {
            return NONE;
        }
        List<PlannedComponent> chain = linearChain(root, parts);
        Map<PlannedComponent, Integer> levels = new HashMap<>();
        Set<PlannedComponent> holders = new HashSet<>();
        if (parts.tuning().threads() > 1) {
            List<PlannedComponent> free = hidesTiming(root, members, parts) ? members : chain;
            assignLevels(root, 0, free, levels, holders, parts);
        }
        List<PlannedComponent> enders = mayEndEarly && !root.isDigested() ? sourceEnders(root, chain) : List.of();
        return holders.isEmpty()
                ? new StagePlan(enders, Map.of(), Set.of(), 0)
                : new StagePlan(
                        enders, levels, holders, 1 + levels.values().stream().reduce(0, Math::max));
    }

    /** Returns whether the rows that an ordered component emits at its end may go downstream on other threads. */
    static boolean mayFinishAhead(PlannedComponent component, FlowState parts) {
        List<PlannedComponent> members = downstreamOf(component, parts);
        members.add(component);
        return parts.tuning().threads() > 1
                && !onlyEmitsRows(component)
                && feedsParallelWork(component, parts)
                && hidesTiming(component, members, parts);
    }

    boolean holdsOutputOf(PlannedComponent component) {
        return levelCount > 0 && holders.contains(component);
    }

    /** Returns the components that get a component's rows in this stage. Other inputs of a gatherer are spooled. */
    private static List<PlannedComponent> targetsOf(PlannedComponent component, FlowState parts) {
        List<PlannedComponent> targets = new ArrayList<>();
        for (OutputPort port : component.ports()) {
            for (InputPort inlet : port.targets()) {
                PlannedComponent target = inlet.component();
                if (parts.runsHere(target)
                        && (!target.hasShape(Shape.GATHERING)
                                || parts.gathererState(target).isCurrentInput(inlet.input()))) {
                    targets.add(target);
                }
            }
        }
        return targets;
    }

    private static List<PlannedComponent> downstreamOf(PlannedComponent root, FlowState parts) {
        List<PlannedComponent> members = targetsOf(root, parts);
        for (int i = 0; i < members.size(); i++) {
            members.addAll(targetsOf(members.get(i), parts));
        }
        return members;
    }

    /**
     * Returns whether nothing can tell in which order the components get their rows. Two that use the outside world
     * might see each other's work, and what is kept or sent on after a failure shows how far each had come.
     */
    private static boolean hidesTiming(PlannedComponent root, List<PlannedComponent> members, FlowState parts) {
        return members.stream().filter(OutsideAccess::isPossible).count() <= 1
                && !isTapped(root, parts)
                && members.stream().noneMatch(member -> member.options().keepOnFailure() || isTapped(member, parts));
    }

    private static boolean isTapped(PlannedComponent component, FlowState parts) {
        return component.ports().stream().anyMatch(port -> parts.tapOn(port).isPresent());
    }

    private static void assignLevels(
            PlannedComponent from,
            int level,
            List<PlannedComponent> free,
            Map<PlannedComponent, Integer> levels,
            Set<PlannedComponent> holders,
            FlowState parts) {
        for (PlannedComponent target : targetsOf(from, parts)) {
            if (target.hasShape(Shape.ORDERED) && free.contains(target)) {
                levels.put(target, level);
                if (feedsParallelWork(target, parts)) {
                    holders.add(target);
                }
            }
            assignLevels(target, holders.contains(target) ? level + 1 : level, free, levels, holders, parts);
        }
    }

    private static boolean feedsParallelWork(PlannedComponent component, FlowState parts) {
        return component.targets().stream()
                .filter(parts::runsHere)
                .anyMatch(target -> target.hasShape(Shape.GATHERING) || !target.keepsState());
    }

    /**
     * Returns the transformations at the start of the stage through which all its rows pass, with no branch and no side
     * effect. Nothing else depends on when they get rows, or how many.
     */
    private static List<PlannedComponent> linearChain(PlannedComponent root, FlowState parts) {
        List<PlannedComponent> chain = new ArrayList<>();
        for (Optional<PlannedComponent> next = onlyTarget(root, parts);
                next.filter(StagePlan::onlyEmitsRows).isPresent();
                next = onlyTarget(next.get(), parts)) {
            chain.add(next.get());
        }
        return chain;
    }

    private static List<PlannedComponent> sourceEnders(PlannedComponent root, List<PlannedComponent> chain) {
        List<PlannedComponent> enders = new ArrayList<>();
        PlannedComponent before = root;
        for (PlannedComponent component : chain) {
            // Chunks are read ahead, so a count of ignored rows would differ from run to run.
            if (before.options().onError() != OnError.FAIL) {
                break;
            }
            if (component.hasShape(Shape.ORDERED)) {
                enders.add(component);
            }
            before = component;
        }
        return enders;
    }

    private static Optional<PlannedComponent> onlyTarget(PlannedComponent component, FlowState parts) {
        List<PlannedComponent> targets = component.targets();
        return component.ports().size() == 1 && targets.size() == 1 && !isTapped(component, parts)
                ? Optional.of(targets.get(0)).filter(parts::runsHere)
                : Optional.empty();
    }

    private static boolean onlyEmitsRows(PlannedComponent component) {
        return component.plan() instanceof PlannedComponent.AsTransformation plan
                && !component.hasShape(Shape.GATHERING)
                && !plan.transformation().hasSideEffects()
                && component.ports().size() == 1;
    }
}

package io.millrace.core.dataflow;

import io.millrace.api.flow.Division;
import io.millrace.api.flow.DownstreamComponent;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.SeveralFilesCheck;
import io.millrace.api.flow.TransformationPlan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Passes each source a description of the components downstream of it, so that either can reject the data flow
 * before any row moves, or before the commit.
 */
public final class DownstreamCheck {

    private DownstreamCheck() {}

    public static void check(List<PlannedComponent> components) {
        for (PlannedComponent component : components) {
            if (component.settings() instanceof SeveralFilesCheck check) {
                unionBefore(component)
                        .ifPresent(union -> FlowFailureException.runAs(
                                component,
                                () -> check.checkSeveralInputs(union.path().name())));
            }
            if (component.plan() instanceof PlannedComponent.AsSource reading) {
                Set<PlannedComponent> reached = new LinkedHashSet<>();
                addTargets(component, reached);
                List<DownstreamComponent> downstream =
                        reached.stream().map(DownstreamCheck::describe).toList();
                FlowFailureException.runAs(component, () -> reading.source().checkDownstream(downstream));
                for (PlannedComponent target : reached) {
                    if (target.settings() instanceof SeveralFilesCheck check) {
                        FlowFailureException.runAs(target, () -> {
                            if (reading.source().readsSeveralFiles()) {
                                check.checkSeveralFiles();
                            }
                        });
                    }
                }
            }
        }
    }

    /**
     * Returns the component that has put several inputs one after another, if the rows are still in that order. A
     * lookup or join keeps the order of its first input.
     */
    private static Optional<PlannedComponent> unionBefore(PlannedComponent component) {
        PlannedComponent before =
                component.inputs().isEmpty() ? null : component.upstream(0).orElse(null);
        if (before == null || !(before.plan() instanceof PlannedComponent.AsTransformation transforming)) {
            return Optional.empty();
        }
        Division division = transforming.transformation().division().orElse(null);
        if (division instanceof Division.Passing && before.inputs().size() > 1) {
            return Optional.of(before);
        }
        return division instanceof Division.Sorting ? Optional.empty() : unionBefore(before);
    }

    /** Shows each source where its rows have gone. Call it once they have moved, and before the commit. */
    public static void checkRoutes(List<PlannedComponent> components, FlowState state) {
        for (PlannedComponent component : components) {
            if (component.plan() instanceof PlannedComponent.AsSource reading) {
                FlowFailureException.runAs(
                        component, () -> reading.source().checkRoutes(new CountedRoutes(component, state)));
            }
        }
    }

    static DownstreamComponent describe(PlannedComponent component) {
        return new DownstreamComponent(component.path().name(), component.settings(), kindOf(component));
    }

    private static void addTargets(PlannedComponent from, Set<PlannedComponent> reached) {
        for (PlannedComponent.OutputPort port : from.ports()) {
            for (PlannedComponent.InputPort inlet : port.targets()) {
                if (!port.output().name().equals(Output.ERROR) && reached.add(inlet.component())) {
                    addTargets(inlet.component(), reached);
                }
            }
        }
    }

    private static DownstreamComponent.Kind kindOf(PlannedComponent component) {
        if (component.plan() instanceof PlannedComponent.AsTransformation transforming) {
            TransformationPlan plan = transforming.transformation();
            boolean streams = plan.shape() != TransformationPlan.Shape.GATHERING
                    || plan.division()
                            .filter(division -> !(division instanceof Division.Sorting))
                            .isPresent();
            return streams ? DownstreamComponent.Kind.STREAMS : DownstreamComponent.Kind.COMBINES;
        }
        return component.type().isSelfContained() ? DownstreamComponent.Kind.STREAMS : DownstreamComponent.Kind.WRITES;
    }
}

package io.millrace.core.dataflow;

import io.millrace.api.flow.DownstreamComponent;
import io.millrace.api.flow.RowRoutes;
import io.millrace.core.dataflow.PlannedComponent.OutputPort;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells a source where its rows have gone, from the wiring of the flow and the row count of each output. */
record CountedRoutes(PlannedComponent source, FlowState state) implements RowRoutes {
    @Override
    public List<DownstreamComponent> components() {
        return reach(port -> true).values().stream()
                .map(DownstreamCheck::describe)
                .toList();
    }

    @Override
    public boolean addsRows(DownstreamComponent component) {
        PlannedComponent planned = reach(port -> true).get(component.name());
        return planned != null && state.addsRows(planned);
    }

    @Override
    public boolean bypasses(DownstreamComponent component, List<DownstreamComponent> destinations) {
        Set<String> names = destinations.stream().map(DownstreamComponent::name).collect(Collectors.toSet());
        return reach(port -> port.rows().sum() > 0 && !arrivesWhole(port, names, new HashSet<>()))
                .containsKey(component.name());
    }

    /** Returns, by name, the components that the source leads to through the outputs that pass a test. */
    private Map<String, PlannedComponent> reach(Predicate<OutputPort> follows) {
        Map<String, PlannedComponent> reached = new LinkedHashMap<>();
        addTargets(source, follows, reached);
        return reached;
    }

    private static void addTargets(
            PlannedComponent from, Predicate<OutputPort> follows, Map<String, PlannedComponent> reached) {
        from.ports().stream()
                .filter(follows)
                .flatMap(port -> port.targets().stream())
                .map(PlannedComponent.InputPort::component)
                .forEach(target -> {
                    if (reached.putIfAbsent(target.path().name(), target) == null) {
                        addTargets(target, follows, reached);
                    }
                });
    }

    /** Returns whether a path leads from an output to one of the destinations, and no step on it has lost a row. */
    private static boolean arrivesWhole(OutputPort port, Set<String> destinations, Set<PlannedComponent> seen) {
        return port.targets().stream()
                .map(PlannedComponent.InputPort::component)
                .filter(seen::add)
                .anyMatch(target -> destinations.contains(target.path().name())
                        ? target.rejectedRows().sum() == 0
                        : target.ports().stream()
                                .anyMatch(
                                        next -> next.rows().sum() >= port.rows().sum()
                                                && arrivesWhole(next, destinations, seen)));
    }
}

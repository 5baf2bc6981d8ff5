package io.millrace.core.dataflow;

import io.millrace.api.flow.DownstreamComponent;
import io.millrace.api.flow.RowRoutes;
import io.millrace.core.dataflow.PlannedComponent.OutputPort;
import java.util.HashMap;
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
        Map<PlannedComponent, Long> known = new HashMap<>();
        return reach(port -> port.rows().sum() > 0 && !arrivesWhole(port, names, known))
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

    /**
     * Returns whether all rows of an output reach the destinations. They may part on the way, as in a split whose
     * branches meet again.
     *
     * @param known the results so far of {@link #rowsPassedOn}
     */
    private static boolean arrivesWhole(OutputPort port, Set<String> destinations, Map<PlannedComponent, Long> known) {
        return port.targets().stream()
                .map(PlannedComponent.InputPort::component)
                .anyMatch(target -> destinations.contains(target.path().name())
                        ? target.rejectedRows().sum() == 0
                        : rowsPassedOn(target, destinations, known)
                                >= port.rows().sum());
    }

    /** Returns how many rows have left a component by those outputs from which all rows reach the destinations. */
    private static long rowsPassedOn(
            PlannedComponent component, Set<String> destinations, Map<PlannedComponent, Long> known) {
        Long rows = known.get(component);
        if (rows == null) {
            rows = component.ports().stream()
                    .filter(port -> arrivesWhole(port, destinations, known))
                    .mapToLong(port -> port.rows().sum())
                    .sum();
            known.put(component, rows);
        }
        return rows;
    }
}

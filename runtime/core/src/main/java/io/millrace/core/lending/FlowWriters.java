package io.millrace.core.lending;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Which components of a data flow write which databases. Thread-safe. */
final class FlowWriters {
    private final NavigableMap<String, Supply> supplies = new TreeMap<>();
    private final Map<String, List<String>> components = new HashMap<>();
    private final Set<String> inseparable = new HashSet<>();

    /** Takes whether a later try can leave the component out, as it can a destination. */
    synchronized void add(Supply supply, String component, boolean canBeLeftOut) {
        supplies.putIfAbsent(supply.target(), supply);
        if (!component.isEmpty()) {
            components
                    .computeIfAbsent(supply.target(), target -> new ArrayList<>())
                    .add(component);
        }
        if (!canBeLeftOut) {
            inseparable.add(supply.target());
        }
    }

    /** Returns them in the order in which every flow takes their locks. */
    synchronized List<Supply> inLockOrder() {
        return List.copyOf(supplies.values());
    }

    synchronized boolean writes(Supply supply) {
        return supplies.containsKey(supply.target());
    }

    synchronized Optional<String> firstWriter(Supply supply) {
        return components.getOrDefault(supply.target(), List.of()).stream().findFirst();
    }

    /** As {@link io.millrace.core.commit.CommitPart#components}. */
    synchronized List<String> componentsOf(String target) {
        return inseparable.contains(target) ? List.of() : components.getOrDefault(target, List.of());
    }
}

package io.millrace.core.checkpoint;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What some steps did to variables, all told. Immutable. */
record Changes(Map<Slot, Change> all) {
    static final Changes NONE = new Changes(Map.of());

    /** A variable, by its name and by how many steps and passes deep it is declared. */
    record Slot(int depth, String name) {}

    Changes {
        all = Collections.unmodifiableMap(all);
    }

    Changes then(Changes later) {
        if (all.isEmpty() || later.all.isEmpty()) {
            return all.isEmpty() ? later : this;
        }
        Map<Slot, Change> both = new LinkedHashMap<>(all);
        later.all.forEach((slot, change) -> both.merge(slot, change, Change::then));
        return new Changes(both);
    }

    /** Leaves out the variables that end with a step or pass at this depth. */
    Changes outside(int depth) {
        if (all.isEmpty()) {
            return this;
        }
        Map<Slot, Change> lasting = new LinkedHashMap<>(all);
        return lasting.keySet().removeIf(slot -> slot.depth() >= depth) ? new Changes(lasting) : this;
    }
}

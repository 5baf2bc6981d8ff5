package io.millrace.core.run;

import io.millrace.api.Cancellation;
import io.millrace.core.event.EventKind;
import io.millrace.core.lending.EventTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The log tables of one run. They close with the outermost package, since a called one may end inside a transaction. */
final class TableLogs {
    private final Map<String, TableLog> logs = new ConcurrentHashMap<>();

    /** The events that one package or project sends to a table. */
    record Subscription(TableLog log, Set<EventKind> kinds, String run) {}

    TableLog open(EventTable table) {
        return logs.computeIfAbsent(table.target(), target -> new TableLog(table));
    }

    /** Returns a warning for each that lacks rows. */
    List<String> close(Cancellation stop) {
        return logs.values().stream().flatMap(log -> log.close(stop).stream()).toList();
    }
}

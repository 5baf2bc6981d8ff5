package io.millrace.designer.run;

import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.StepPath;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far a task that has started has come.
 *
 * @param outcome null while it runs
 * @param progress the words of its latest progress event, or ""
 * @param faulty it and those of its components that fired an error
 */
public record TaskState(
        Instant start,
        @Nullable Instant ended,
        @Nullable Outcome outcome,
        String progress,
        int percent,
        List<RunEvent.RowCount> rows,
        Set<StepPath> faulty) {
    static TaskState started(Instant start) {
        return new TaskState(start, null, null, "", RunEvent.Progress.UNKNOWN, List.of(), Set.of());
    }

    /** Returns when it ended, or else the present. */
    public Instant end(Instant now) {
        return ended == null ? now : ended;
    }

    TaskState after(RunEvent event) {
        if (event.detail() instanceof RunEvent.Ending ending) {
            return new TaskState(start, event.time(), ending.outcome(), progress, percent, rows, faulty);
        }
        if (event.detail() instanceof RunEvent.Progress now) {
            return new TaskState(
                    start,
                    ended,
                    outcome,
                    event.message(),
                    now.percent(),
                    now.rows().isEmpty() ? rows : now.rows(),
                    faulty);
        }
        if (event.kind() == EventKind.ON_ERROR) {
            Set<StepPath> more = new HashSet<>(faulty);
            more.add(event.source());
            return new TaskState(start, ended, outcome, progress, percent, rows, more);
        }
        return this;
    }
}

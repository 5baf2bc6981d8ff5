package io.millrace.core.results;

import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.StepPath;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of a started task: its times, outcome, progress and row counts.
 *
 * @param outcome null while it runs
 * @param progress the message of its latest progress event, or a finished data flow's headline, or ""
 * @param errorSources the task itself and any of its components, if they raised an error
 */
public record TaskState(
        Instant start,
        @Nullable Instant ended,
        @Nullable Outcome outcome,
        String progress,
        int percent,
        List<RunEvent.RowCount> rows,
        RunEvent.Throughput throughput,
        Set<StepPath> errorSources) {
    static TaskState started(Instant start) {
        return new TaskState(
                start, null, null, "", RunEvent.Progress.UNKNOWN, List.of(), RunEvent.Throughput.NONE, Set.of());
    }

    TaskState endedAt(Instant end, Outcome how) {
        return new TaskState(start, end, how, progress, percent, rows, throughput, errorSources);
    }

    /** Returns when it ended, or else the present. */
    public Instant end(Instant now) {
        return ended == null ? now : ended;
    }

    public Duration duration(Instant now) {
        return Duration.between(start, end(now));
    }

    TaskState after(RunEvent event) {
        if (event.detail() instanceof RunEvent.Completion ending && ending.skipped()) {
            return new TaskState(start, start, Outcome.SUCCESS, "Skipped", percent, rows, throughput, errorSources);
        }
        if (event.detail() instanceof RunEvent.Completion completion) {
            return endedAt(event.time(), completion.outcome());
        }
        if (event.detail() instanceof RunEvent.Progress now) {
            return new TaskState(
                    start,
                    ended,
                    outcome,
                    event.message(),
                    now.percent(),
                    now.rows().isEmpty() ? rows : now.rows(),
                    now.rows().isEmpty() ? throughput : now.throughput(),
                    errorSources);
        }
        if (event.detail() instanceof RunEvent.Headline headline) {
            return new TaskState(start, ended, outcome, headline.text(), percent, rows, throughput, errorSources);
        }
        if (event.kind() == EventKind.ON_ERROR) {
            Set<StepPath> more = new HashSet<>(errorSources);
            more.add(event.source());
            return new TaskState(start, ended, outcome, progress, percent, rows, throughput, more);
        }
        return this;
    }
}

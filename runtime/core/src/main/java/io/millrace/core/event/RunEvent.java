package io.millrace.core.event;

import io.millrace.core.model.StepPath;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Something that happened in a run. */
public record RunEvent(
        Instant time, EventKind kind, String packageName, StepPath source, String message, Detail detail) {
    /** What an event of some kinds has besides its message. */
    public sealed interface Detail {}

    /** For the kinds that have only a message. */
    public enum None implements Detail {
        INSTANCE
    }

    /** For OnPostExecute. */
    public record Ending(Outcome outcome, Duration duration) implements Detail {}

    /**
     * For OnProgress.
     *
     * @param percent from 0 to 100, or {@link #UNKNOWN}
     * @param rows for a data flow, the rows that have left by each output so far
     */
    public record Progress(int percent, List<RowCount> rows) implements Detail {
        public static final int UNKNOWN = -1;
    }

    public record RowCount(String component, String output, long rows) {}

    /** Returns the source's path or, for the package itself, its name. */
    public String sourceName() {
        return source.isPackage() ? packageName : source.toString();
    }
}

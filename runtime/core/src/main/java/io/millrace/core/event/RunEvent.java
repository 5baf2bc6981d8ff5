package io.millrace.core.event;

import io.millrace.core.model.StepPath;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * One event of a run, such as a step's start, end, error or progress. Listeners, logs and the history all consume
 * these.
 *
 * @param source the step that raised the event, within the named package
 * @param executionPath the execution that raised the event; for a component, that of its data flow
 */
public record RunEvent(
        Instant time,
        EventKind kind,
        String packageName,
        StepPath source,
        String message,
        Detail detail,
        ExecutionPath executionPath) {
    /** The data that some kinds of event carry besides their message. */
    public sealed interface Detail {}

    /** The detail of an event that has only a message. */
    public enum NoDetail implements Detail {
        INSTANCE
    }

    /** The error code of OnError and OnTaskFailed. */
    public record ErrorCode(int code) implements Detail {}

    /** The outcome and duration that OnPostExecute reports. */
    public record Completion(Outcome outcome, Duration duration, boolean skipped) implements Detail {
        /** The completion of a step that a resume skips. Such a step has no OnPreExecute. */
        public static final Completion SKIPPED = new Completion(Outcome.SUCCESS, Duration.ZERO, true);

        public Completion(Outcome outcome, Duration duration) {
            this(outcome, duration, false);
        }
    }

    /** The summary of a data flow's rows that comes with OnInformation once a destination has committed. */
    public record Headline(String text) implements Detail {}

    /** The variable and new value that OnVariableValueChanged reports. */
    public record VariableUpdate(String variable, String value) implements Detail {}

    /**
     * The progress that OnProgress reports.
     *
     * @param percent from 0 to 100, or {@link #UNKNOWN}
     * @param rows for a data flow, the rows that have left by each output so far
     */
    public record Progress(int percent, List<RowCount> rows, Throughput throughput) implements Detail {
        public static final int UNKNOWN = -1;

        public Progress(int percent, List<RowCount> rows) {
            this(percent, rows, Throughput.NONE);
        }
    }

    /**
     * A data flow's rows read so far, and its bottleneck.
     *
     * @param slowest the component that has worked longest, on all threads together
     * @param share its part of the work of all components, in percent
     */
    public record Throughput(long rowsRead, String slowest, int share) {
        public static final Throughput NONE = new Throughput(0, "", 0);
    }

    public record RowCount(String component, String output, long rows) {}

    /** Returns the source's path or, for the package itself, its name. */
    public String sourceName() {
        return source.isPackage() ? packageName : source.toString();
    }

    /** Returns the source with its package, if that was called, and its loop passes: "Child > Load [a.csv]". */
    public String fullSource() {
        String passes = executionPath.passes();
        return (executionPath.isInCalledPackage() && !source.isPackage() ? packageName + " > " : "")
                + sourceName()
                + (passes == null ? "" : " [" + passes + "]");
    }
}

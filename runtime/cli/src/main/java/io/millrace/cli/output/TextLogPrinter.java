package io.millrace.cli.output;

import io.millrace.core.event.EventKind;
import io.millrace.core.event.ExecutionPath;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Prints a run's events as a text log: errors and warnings to stderr, and the rest to stdout. */
public final class TextLogPrinter implements RunListener {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    private static final Duration MAX_SILENCE = Duration.ofSeconds(30);

    private final Terminal terminal;
    private Instant lastLine = Instant.MAX;
    private long second = Long.MIN_VALUE;
    private String secondText = "";

    public TextLogPrinter(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void onEvent(RunEvent event) {
        EventKind kind = event.kind();
        if ((kind == EventKind.ON_PROGRESS && !isHeartbeatDue(event))
                || kind == EventKind.ON_TASK_FAILED
                || isRoutineHandlerEvent(event)) {
            return;
        }
        lastLine = event.time();
        String severity = switch (kind) {
            case ON_ERROR -> "error: ";
            case ON_WARNING -> "warning: ";
            default -> "";
        };
        (severity.isEmpty() ? terminal.out() : terminal.err())
                .println(timeOf(event.time()) + "  " + severity
                        + Terminal.printable(event.fullSource() + ": " + event.message()));
    }

    /** A quick loop prints thousands of lines in the same second. */
    private String timeOf(Instant time) {
        if (time.getEpochSecond() != second) {
            second = time.getEpochSecond();
            secondText = TIME.format(time);
        }
        return secondText;
    }

    /** A handler may run for every event, so logging its starts and successes would bury the tasks' own lines. */
    private static boolean isRoutineHandlerEvent(RunEvent event) {
        boolean routine = event.kind() == EventKind.ON_PRE_EXECUTE
                || (event.detail() instanceof RunEvent.Completion completion
                        && completion.outcome() == Outcome.SUCCESS);
        return routine && event.executionPath().isWithin(ExecutionPath.Kind.HANDLER);
    }

    /** A log file gets a progress line only after a long silence, to show that the task is alive. */
    private boolean isHeartbeatDue(RunEvent progress) {
        return !terminal.interactive() && progress.time().minus(MAX_SILENCE).isAfter(lastLine);
    }
}

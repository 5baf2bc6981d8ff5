package io.millrace.cli;

import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import io.millrace.core.event.Trail;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Prints a line for each event that a person would want in a log: errors and warnings to stderr, the rest to stdout. */
final class TextPrinter implements RunListener {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private final Terminal terminal;
    private Instant lastLine = Instant.MAX;

    TextPrinter(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void onEvent(RunEvent event) {
        EventKind kind = event.kind();
        if ((kind == EventKind.ON_PROGRESS && !isSignOfLifeDue(event))
                || kind == EventKind.ON_TASK_FAILED
                || isHandlersRoutine(event)) {
            return;
        }
        lastLine = event.time();
        String severity = switch (kind) {
            case ON_ERROR -> "error: ";
            case ON_WARNING -> "warning: ";
            default -> "";
        };
        (severity.isEmpty() ? terminal.out() : terminal.err())
                .println(TIME.format(event.time()) + "  " + severity
                        + Terminal.printable(event.fullSource() + ": " + event.message()));
    }

    /** A handler may run for every event, so that its starts and successes would bury the tasks' own lines. */
    private static boolean isHandlersRoutine(RunEvent event) {
        boolean routine = event.kind() == EventKind.ON_PRE_EXECUTE
                || (event.detail() instanceof RunEvent.Ending ending && ending.outcome() == Outcome.SUCCESS);
        return routine && !event.trail().labels(Trail.Kind.HANDLER).isEmpty();
    }

    /** A log gets progress only now and then, to show that a long task is alive. */
    private boolean isSignOfLifeDue(RunEvent progress) {
        return !terminal.interactive() && progress.time().minus(LONGEST_SILENCE).isAfter(lastLine);
    }
}

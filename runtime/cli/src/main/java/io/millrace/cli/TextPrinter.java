package io.millrace.cli;

import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Prints a line for each event that a person would want in a log: errors and warnings to stderr, the rest to stdout. */
final class TextPrinter implements RunListener {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    private final Terminal terminal;

    TextPrinter(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void onEvent(RunEvent event) {
        EventKind kind = event.kind();
        if (kind == EventKind.ON_PROGRESS || kind == EventKind.ON_TASK_FAILED) {
            return;
        }
        String severity = switch (kind) {
            case ON_ERROR -> "error: ";
            case ON_WARNING -> "warning: ";
            default -> "";
        };
        (severity.isEmpty() ? terminal.out() : terminal.err())
                .println(TIME.format(event.time()) + "  " + severity
                        + Terminal.printable(event.fullSource() + ": " + event.message()));
    }
}

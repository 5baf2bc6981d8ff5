package io.millrace.cli;

import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import java.io.PrintWriter;

/** Redraws the latest progress in place on a terminal, and wipes it before anything else is printed. */
final class ProgressLine implements RunListener {
    private static final int WIDTH = 78;

    private final PrintWriter terminal;
    private final RunListener printer;
    private int shown;

    ProgressLine(PrintWriter terminal, RunListener printer) {
        this.terminal = terminal;
        this.printer = printer;
    }

    @Override
    public void onEvent(RunEvent event) {
        draw("");
        printer.onEvent(event);
        if (event.detail() instanceof RunEvent.Progress progress) {
            String percent = progress.percent() == RunEvent.Progress.UNKNOWN ? "" : progress.percent() + "%  ";
            draw(Terminal.printable(percent + event.sourceName() + ": " + event.message())
                    .replace('\n', ' '));
        }
    }

    private void draw(String text) {
        String line = text.substring(0, Math.min(WIDTH, text.length()));
        if (shown > 0 || !line.isEmpty()) {
            terminal.print("\r" + " ".repeat(shown) + "\r" + line);
            terminal.flush();
            shown = line.length();
        }
    }
}

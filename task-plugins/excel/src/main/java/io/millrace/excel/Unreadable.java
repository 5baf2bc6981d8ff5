package io.millrace.excel;

import io.millrace.api.MillraceException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CancellationException;

/** Words why a file cannot be read as a workbook. */
final class Unreadable {
    static final String SAVE_AS = "Open it in a spreadsheet program and save it as .xlsx.";

    private Unreadable() {}

    static MillraceException because(Path file, String reason) {
        return new MillraceException("Cannot read " + file + ": " + reason);
    }

    static MillraceException tooOld(Path file) {
        return because(file, "it is in a format older than Excel 97. " + SAVE_AS);
    }

    static MillraceException locked(Path file) {
        return because(file, "it is protected by a password. Save a copy without one.");
    }

    /** Libraries report damage by all manner of exceptions. Those already worded, and Stop, pass through. */
    static RuntimeException damaged(Path file, Exception cause) {
        if (cause instanceof MillraceException || cause instanceof CancellationException) {
            return (RuntimeException) cause;
        }
        String detail = Objects.requireNonNullElse(cause.getMessage(), "")
                .lines()
                .findFirst()
                .orElse("it ends early");
        return new MillraceException(
                "Cannot read " + file + ": the workbook is damaged or incomplete (" + detail
                        + "). Get a new copy of it.",
                cause);
    }
}

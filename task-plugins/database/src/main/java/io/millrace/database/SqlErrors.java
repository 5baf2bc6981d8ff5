package io.millrace.database;

import io.millrace.api.MillraceException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words what drivers throw. */
public final class SqlErrors {
    private static final Pattern SQLITE_FRAME =
            Pattern.compile("\\[SQLITE_\\w+] [^(]*(?:\\(\\)[^(]*)?\\((.*)\\)", Pattern.DOTALL);
    private static final Pattern NOISE =
            Pattern.compile("^(?:ERROR|FATAL): |\\(conn=\\d+\\) |\\n\\s*Position: \\d+| ?ClientConnectionId:\\S+");
    private static final Pattern SQLITE_BUSY = Pattern.compile("^\\[SQLITE_BUSY");

    private SqlErrors() {}

    /** As {@link #plain}, and says so if the connection was lost. */
    public static String word(SQLException failure) {
        return (isConnectionLost(failure) ? "The connection to the database was lost: " : "") + plain(failure);
    }

    /** Returns the database's own words as sentences on one line, without the driver's codes. */
    public static String plain(SQLException failure) {
        // PostgreSQL's message for a batch repeats the whole statement, values and all.
        SQLException next = failure instanceof BatchUpdateException ? failure.getNextException() : null;
        SQLException own = next == null ? failure : next;
        String message = Objects.requireNonNullElse(own.getMessage(), "The driver gave no reason");
        if (SQLITE_BUSY.matcher(message).find()) {
            return "The database file stayed locked by another task or program.";
        }
        Matcher framed = SQLITE_FRAME.matcher(message);
        return NOISE.matcher(framed.matches() ? framed.group(1) : message)
                .replaceAll("")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .map(line -> line.endsWith(".") || line.endsWith("?") ? line : line + ".")
                .collect(Collectors.joining(" "));
    }

    /** Returns a failure such as "Cannot read orders: no such table: orders.", given what comes before the colon. */
    public static MillraceException failure(String what, SQLException cause) {
        return new MillraceException(what + ": " + word(cause), cause);
    }

    /** Returns whether the session is gone, so that neither the statement nor its values are to blame. */
    public static boolean isConnectionLost(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        return state.startsWith("08") || state.startsWith("57P");
    }

    /** Returns whether a change was refused because the session is read-only. */
    public static boolean isReadOnly(SQLException failure) {
        return "25006".equals(failure.getSQLState())
                || String.valueOf(failure.getMessage()).startsWith("[SQLITE_READONLY");
    }
}

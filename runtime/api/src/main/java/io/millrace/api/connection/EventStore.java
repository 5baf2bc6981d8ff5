package io.millrace.api.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/** A {@link ConnectionManager} for a database implements this too if a package's event log can go to one of its tables. */
public interface EventStore {
    /** Adds rows to a table, named as the user typed it, and creates the table if it is missing. Commits nothing. After a failure, Millrace tries again. */
    void log(Connection connection, String table, List<Entry> entries) throws SQLException;

    /**
     * One event.
     *
     * @param run the {@code System::ExecutionInstanceGUID} of the package that logs it
     * @param event such as {@code OnError}
     */
    record Entry(Instant time, String run, String packageName, String task, String event, String message) {}
}

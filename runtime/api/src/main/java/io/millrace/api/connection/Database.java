package io.millrace.api.connection;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A database session, lent by Millrace, which commits and closes it and cancels its statements on Stop.
 *
 * <p>In a transaction the connection's auto-commit is off, and it refuses to commit or roll back, except to a savepoint.
 * Otherwise auto-commit is on; work that turns it off ends its own transaction and turns it on again.
 */
public interface Database {
    /**
     * Runs work while no other thread uses the session, and returns its result. Fire no event inside, since a handler may need
     * the session.
     */
    <T extends @Nullable Object> T call(Work<T> work) throws SQLException;

    /** As {@link #call}, with no result. */
    default void run(Action action) throws SQLException {
        call(connection -> {
            action.run(connection);
            return true;
        });
    }

    /**
     * As {@link #run}, in a transaction that commits exactly once if the work returns, and is rolled back if it throws. Inside a
     * container's transaction, the work just joins that. It is a task's {@linkplain io.millrace.api.task.TaskInfo#declaresSideEffects
     * last act}; a component uses {@link Connections#databaseToChange}.
     *
     * @param onlyQueries whether the work looks as if it changed nothing, so that it can be repeated unless the database says otherwise
     */
    void transact(boolean onlyQueries, Action action) throws SQLException;

    /**
     * Says that the step is about to write a table. A retry or resume that skips the step then knows if another has replaced those rows,
     * as happens to a staging table.
     *
     * @param replacesAll whether it removes the rows that are there
     */
    void willWrite(String table, boolean replacesAll);

    /**
     * For a source that has turned auto-commit off and has read all its rows: ends that transaction. If its query has changed the
     * database, that is committed only with the data flow.
     */
    void endReading() throws SQLException;

    /**
     * Returns whether others use the session between calls. If so, leave no result set open and no bulk load unfinished when a
     * call returns.
     */
    boolean isShared();

    /** Work with a result. */
    @FunctionalInterface
    interface Work<T extends @Nullable Object> {
        /** Does the work. The connection can be {@linkplain Connection#unwrap unwrapped} to the driver's own. */
        T call(Connection connection) throws SQLException;
    }

    /** Work with no result. */
    @FunctionalInterface
    interface Action {
        /** Does the work. */
        void run(Connection connection) throws SQLException;
    }
}

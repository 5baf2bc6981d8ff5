package io.millrace.api.dialect;

import io.millrace.api.connection.CommitOutcome;
import io.millrace.api.connection.SqlWords;
import io.millrace.api.connection.TransactionSupport;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The part of a {@link Dialect} that describes the database's transactions: which statements commit, how to find the
 * outcome of a commit, and which sessions block each other.
 */
public interface Transactions {
    /** Returns why a statement cannot run inside a transaction that Millrace commits, if it cannot. */
    default Optional<TransactionConflict> conflictOf(SqlWords statement) {
        return statement.controlsTransaction() ? Optional.of(TransactionConflict.CONTROL) : Optional.empty();
    }

    /** Returns whether a statement may commit some work and then fail, unless it runs in a transaction. */
    default boolean mayCommitInside(SqlWords statement) {
        return statement.runsOthers() && statement.tokens().size() > 1;
    }

    /** Returns whether a procedure can commit its caller's transaction, which shows in the loss of its savepoints. */
    default boolean proceduresMayCommit() {
        return false;
    }

    /** Returns whether a query may change rows through a function, which {@link #hasChanged} then tells. */
    default boolean queriesMayChange() {
        return false;
    }

    /** Returns whether the database lets a function that a query calls change rows. */
    default boolean functionsMayWrite() {
        return true;
    }

    /** Returns whether any transaction locks out all other writers. */
    default boolean locksDatabase() {
        return false;
    }

    /** Returns whether a transaction takes no more statements after an error, until it is rolled back to a savepoint. */
    default boolean failsAfterAnyError() {
        return false;
    }

    /** Returns whether the driver can release a savepoint. */
    default boolean releasesSavepoints() {
        return false;
    }

    /** Returns whether a script may have begun a transaction in SQL and left it open. If none is, ROLLBACK must then fail. */
    default boolean mayBeOpen(Connection connection) throws SQLException {
        return false;
    }

    /** As {@link TransactionSupport#mark}. */
    default String mark(Connection connection) throws SQLException {
        return "";
    }

    /** As {@link TransactionSupport#requireMarked}. */
    default void requireMarked(Connection connection, String mark) throws SQLException {}

    /** As {@link TransactionSupport#rollBackTo}. */
    default void rollBackTo(Connection connection, Savepoint savepoint) throws SQLException {
        connection.rollback(savepoint);
    }

    /** As {@link TransactionSupport#checkDeferred}. */
    default boolean checkDeferred(Connection connection) throws SQLException {
        return false;
    }

    /** As {@link TransactionSupport#hasChanged}. */
    default boolean hasChanged(Connection connection) throws SQLException {
        return false;
    }

    /** As {@link TransactionSupport#evidence}. */
    default Optional<String> evidence(Connection connection) throws SQLException {
        return Optional.empty();
    }

    /** As {@link TransactionSupport#outcome}. */
    default CommitOutcome outcome(Connection connection, String evidence, Duration timeout) throws SQLException {
        return CommitOutcome.UNKNOWN;
    }

    /** As {@link TransactionSupport#makeReadOnly}. JDBC's own switch is only a hint. */
    default boolean makeReadOnly(Connection connection) throws SQLException {
        return false;
    }

    /**
     * Returns a query for one text that identifies the session: an id of the server, a bar, and the session's number.
     */
    default Optional<String> sessionQuery(Connection connection) throws SQLException {
        return Optional.empty();
    }

    /**
     * Returns the numbers of the sessions that hold locks for which the given session is waiting. The query runs on the
     * monitor's session.
     */
    default List<String> blockers(Connection monitor, long session) throws SQLException {
        return List.of();
    }
}

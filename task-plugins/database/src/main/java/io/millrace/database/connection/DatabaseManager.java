package io.millrace.database.connection;

import io.millrace.api.connection.CommitOutcome;
import io.millrace.api.connection.ConnectionManager;
import io.millrace.api.connection.EventStore;
import io.millrace.api.connection.TransactionSupport;
import io.millrace.database.log.EventTable;
import io.millrace.database.transaction.CommitTable;
import io.millrace.database.transaction.PostgresqlTransactions;
import io.millrace.database.transaction.SessionControl;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A kind of connection to a database. */
interface DatabaseManager<S extends Record> extends ConnectionManager<S>, EventStore, TransactionSupport<S> {
    /** Returns the name that the user has given, or "". */
    String commitTable(S settings);

    @Override
    default void log(Connection connection, String table, List<EventStore.Entry> entries) throws SQLException {
        EventTable.write(connection, table, entries);
    }

    @Override
    default void setUp(S settings, Connection connection) throws SQLException {
        CommitTable table = new CommitTable(commitTable(settings));
        if (table.isSet()) {
            table.setUp(connection);
        }
    }

    @Override
    default boolean checkDeferred(Connection connection) throws SQLException {
        return SessionControl.checkDeferred(connection);
    }

    @Override
    default boolean hasChanged(Connection connection) throws SQLException {
        return PostgresqlTransactions.isSupported(connection) && PostgresqlTransactions.hasChanged(connection);
    }

    @Override
    default Optional<String> evidence(S settings, Connection connection) throws SQLException {
        CommitTable table = new CommitTable(commitTable(settings));
        if (table.isSet()) {
            return Optional.of(table.evidence(connection));
        }
        return PostgresqlTransactions.isSupported(connection)
                ? PostgresqlTransactions.evidence(connection)
                : Optional.empty();
    }

    @Override
    default CommitOutcome outcome(S settings, Connection connection, String evidence, Duration patience)
            throws SQLException {
        if (evidence.startsWith(PostgresqlTransactions.PREFIX)) {
            return PostgresqlTransactions.outcome(connection, evidence, patience);
        }
        return CommitTable.outcome(connection, evidence, patience);
    }

    @Override
    default boolean makeReadOnly(Connection connection) throws SQLException {
        return SessionControl.makeReadOnly(connection);
    }

    @Override
    default Optional<String> sessionId(S settings, Connection connection) throws SQLException {
        return SessionControl.sessionId(connection);
    }

    @Override
    default Set<String> blockers(S settings, String sessionId, Monitor monitor) throws SQLException {
        return SessionControl.blockers(monitor.connection(), sessionId);
    }
}

package io.millrace.database.transaction;

import io.millrace.api.connection.CommitOutcome;
import io.millrace.database.Product;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.postgresql.PGConnection;

/** Asks PostgreSQL, from version 10 on, what became of a transaction id. */
public final class PostgresqlTransactions {
    public static final String PREFIX = "xid ";

    private static final long POLL_MILLIS = 100;

    /** Crash recovery resets the statistics, and a clean restart does not. */
    private static final String LAST_CRASH =
            "coalesce(extract(epoch FROM pg_catalog.pg_stat_get_bgwriter_stat_reset_time()), 0)::text";

    private PostgresqlTransactions() {}

    /** Servers that only speak PostgreSQL's protocol, such as Redshift and CockroachDB, lack these functions. */
    public static boolean isSupported(Connection connection) throws SQLException {
        if (Product.of(connection) != Product.POSTGRESQL
                || connection.getMetaData().getDatabaseMajorVersion() < 10) {
            return false;
        }
        return !connection.isWrapperFor(PGConnection.class)
                || connection.unwrap(PGConnection.class).getParameterStatus("crdb_version") == null;
    }

    public static boolean hasChanged(Connection connection) throws SQLException {
        return Queries.text(connection, "SELECT pg_catalog.txid_current_if_assigned()")
                .isPresent();
    }

    /** Empty on a standby, which can change nothing. */
    public static Optional<String> evidence(Connection connection) throws SQLException {
        return Queries.text(
                        connection,
                        "SELECT CASE WHEN NOT pg_catalog.pg_is_in_recovery() THEN pg_catalog.txid_current() || ' ' || "
                                + LAST_CRASH + " END")
                .map(PREFIX::concat);
    }

    /**
     * After a crash, the server may hand out an id again if nothing of its first transaction had reached the disk. "Aborted" is then
     * still true of ours, but "committed" may be another's.
     */
    public static CommitOutcome outcome(Connection connection, String evidence, Duration patience) throws SQLException {
        String[] parts = evidence.split(" ", -1);
        long id = Long.parseLong(parts[1]);
        long end = System.nanoTime() + patience.toNanos();
        while (true) {
            String status;
            try {
                status = Queries.text(connection, "SELECT pg_catalog.txid_status(" + id + ")")
                        .orElse("too old");
            } catch (SQLException e) {
                // It is "in the future": the server has lost the transaction.
                if ("22023".equals(e.getSQLState())) {
                    return CommitOutcome.NOT_COMMITTED;
                }
                throw e;
            }
            if (status.equals("aborted")) {
                return CommitOutcome.NOT_COMMITTED;
            }
            if (!status.equals("in progress") || System.nanoTime() - end > 0) {
                boolean sameServer =
                        Queries.text(connection, "SELECT " + LAST_CRASH).equals(Optional.of(parts[2]));
                return status.equals("committed") && sameServer ? CommitOutcome.COMMITTED : CommitOutcome.UNKNOWN;
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }
}

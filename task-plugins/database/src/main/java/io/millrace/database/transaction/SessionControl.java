package io.millrace.database.transaction;

import io.millrace.api.connection.TransactionSupport;
import io.millrace.database.Product;
import io.millrace.database.SqlErrors;
import io.millrace.database.table.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The SQL with which each database checks constraints early, refuses changes, and shows who waits for whom. */
public final class SessionControl {
    private SessionControl() {}

    /** As {@link TransactionSupport#checkDeferred}. MariaDB and SQL Server defer nothing. */
    public static boolean checkDeferred(Connection connection) throws SQLException {
        Product product = Product.of(connection);
        if (PostgresqlTransactions.isSupported(connection)) {
            Sql.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
        } else if (product == Product.SQLITE) {
            // A violation that was there before does not stop a commit, so this cannot refuse by itself.
            return Queries.text(
                            connection,
                            "SELECT 1 FROM sqlite_master m, pragma_foreign_key_check(m.name) WHERE m.type = 'table'"
                                    + " AND m.sql LIKE '%DEFERRED%' LIMIT 1")
                    .isEmpty();
        }
        return product != Product.OTHER;
    }

    /** As {@link TransactionSupport#makeReadOnly}. JDBC's own switch is only a hint. */
    public static boolean makeReadOnly(Connection connection) throws SQLException {
        String statement = switch (Product.of(connection)) {
            case SQLITE -> "PRAGMA query_only = ON";
            case POSTGRESQL -> "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY";
            case MARIADB -> "SET SESSION TRANSACTION READ ONLY";
            case SQL_SERVER, OTHER -> "";
        };
        if (!statement.isEmpty()) {
            Sql.execute(connection, statement);
        }
        return !statement.isEmpty();
    }

    /** Returns the product, what tells its server from others, and the session's number; with a bar between them. */
    public static Optional<String> sessionId(Connection connection) throws SQLException {
        Product product = Product.of(connection);
        String query = switch (product) {
            case POSTGRESQL ->
                PostgresqlTransactions.isSupported(connection)
                        ? "SELECT extract(epoch FROM pg_catalog.pg_postmaster_start_time()) || '|' || pg_catalog.pg_backend_pid()"
                        : "";
            case MARIADB -> "SELECT concat(@@hostname, ':', @@port, '|', connection_id())";
            case SQL_SERVER -> "SELECT coalesce(@@SERVERNAME, '') + '|' + CAST(@@SPID AS varchar(12))";
            case SQLITE, OTHER -> "";
        };
        try {
            return query.isEmpty()
                    ? Optional.empty()
                    : Queries.text(connection, query).map(id -> product + "|" + id);
        } catch (SQLException e) {
            if (SqlErrors.isConnectionLost(e)) {
                throw e;
            }
            // A server that only imitates this product can still be used.
            return Optional.empty();
        }
    }

    /** As {@link TransactionSupport#blockers}. MariaDB, MySQL and SQL Server show them only to a user with the right. */
    public static Set<String> blockers(Connection monitor, String sessionId) throws SQLException {
        int bar = sessionId.lastIndexOf('|');
        long number = Long.parseLong(sessionId.substring(bar + 1));
        String query = switch (Product.of(monitor)) {
            case POSTGRESQL -> "SELECT unnest(pg_catalog.pg_blocking_pids(" + number + "))";
            case MARIADB -> innodbBlockers(monitor, number);
            case SQL_SERVER -> "SELECT blocking_session_id FROM sys.dm_exec_requests WHERE session_id = " + number;
            case SQLITE, OTHER -> throw new IllegalArgumentException(sessionId);
        };
        return Queries.texts(monitor, query).stream()
                .map(sessionId.substring(0, bar + 1)::concat)
                .collect(Collectors.toSet());
    }

    /** The server does not say who holds a table's metadata lock, so every session with an open transaction counts. */
    private static String innodbBlockers(Connection monitor, long number) throws SQLException {
        boolean mariadb = monitor.getMetaData().getDatabaseProductName().equals("MariaDB");
        return "SELECT b.trx_mysql_thread_id FROM information_schema.innodb_trx r JOIN "
                + (mariadb
                        ? "information_schema.innodb_lock_waits w ON w.requesting_trx_id = r.trx_id"
                        : "performance_schema.data_lock_waits w ON w.requesting_engine_transaction_id = r.trx_id")
                + " JOIN information_schema.innodb_trx b ON b.trx_id = w."
                + (mariadb ? "blocking_trx_id" : "blocking_engine_transaction_id")
                + " WHERE r.trx_mysql_thread_id = " + number
                + " UNION SELECT t.trx_mysql_thread_id FROM information_schema.innodb_trx t"
                + " JOIN information_schema.processlist p ON p.id = " + number
                + " WHERE p.state LIKE 'Waiting for table metadata lock' AND t.trx_mysql_thread_id <> p.id";
    }
}

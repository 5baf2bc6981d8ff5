package io.millrace.database.sqlserver;

import io.millrace.api.connection.SqlWords;
import io.millrace.api.dialect.Sql;
import io.millrace.api.dialect.TransactionConflict;
import io.millrace.api.dialect.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Describes SQL Server's transactions, and detects one that the server has ended. A statement here is a whole batch.
 */
final class SqlServerTransactions implements Transactions {
    private static final int UNKNOWN_FUNCTION = 195;
    private static final String ENDED =
            "The server has rolled back or ended the transaction, as it does on a deadlock, a failed conversion,"
                    + " or a ROLLBACK or COMMIT in a procedure or trigger. What ran after that is rolled back.";
    private static final Pattern MAINTENANCE =
            Pattern.compile(" (BACKUP|RESTORE|RECONFIGURE|DBCC SHRINK\\w+|(CREATE|ALTER|DROP) DATABASE) ");
    private static final Pattern CHANGE = Pattern.compile(" (INSERT|UPDATE|DELETE|MERGE|TRUNCATE) ");
    private static final Pattern ROUTINE =
            Pattern.compile("(CREATE|ALTER)( OR ALTER)? (PROC|PROCEDURE|TRIGGER|FUNCTION) ");

    @Override
    public Optional<TransactionConflict> conflictOf(SqlWords statement) {
        boolean controls = !statement.opensWith(ROUTINE)
                && (statement.tokens().contains("COMMIT") || statement.tokens().contains("ROLLBACK"));
        if (controls) {
            return Optional.of(TransactionConflict.CONTROL);
        }
        String words = " " + String.join(" ", statement.tokens()) + " ";
        return !statement.opensWith(ROUTINE)
                        && MAINTENANCE.matcher(words).find()
                        && !CHANGE.matcher(words).find()
                ? Optional.of(TransactionConflict.ONLY_OUTSIDE)
                : Optional.empty();
    }

    @Override
    public boolean functionsMayWrite() {
        return false;
    }

    @Override
    public boolean mayCommitInside(SqlWords statement) {
        return statement.changesRows();
    }

    @Override
    public boolean mayBeOpen(Connection connection) throws SQLException {
        return Sql.texts(connection, "SELECT sign(@@TRANCOUNT)").contains("1");
    }

    /** The driver leaves it to the first statement to open a transaction, but a savepoint opens it now. */
    @Override
    public String mark(Connection connection) throws SQLException {
        connection.setSavepoint();
        try {
            return idOf(connection);
        } catch (SQLException e) {
            if (e.getErrorCode() != UNKNOWN_FUNCTION) {
                throw e;
            }
            // Before SQL Server 2016, only the depth can be checked.
            connection.setSavepoint();
            return "";
        }
    }

    /** The driver's commit is silent if there is no transaction, and commits nothing if there is a nested one. */
    @Override
    public void requireMarked(Connection connection, String mark) throws SQLException {
        String depth = Sql.text(connection, "SELECT @@TRANCOUNT").orElse("0");
        if (depth.equals("0") || !(mark.isEmpty() || mark.equals(idOf(connection)))) {
            throw new SQLException(ENDED);
        }
        if (!depth.equals("1")) {
            throw new SQLException(
                    "A statement or procedure ran BEGIN TRANSACTION with no COMMIT, so all is rolled back. Add the COMMIT.");
        }
    }

    private static String idOf(Connection connection) throws SQLException {
        return Sql.text(connection, "SELECT CURRENT_TRANSACTION_ID()").orElse("");
    }

    /** The driver's rollback is silent if the server has ended the transaction. */
    @Override
    public void rollBackTo(Connection connection, Savepoint savepoint) throws SQLException {
        connection.rollback(savepoint);
        if (!Sql.texts(connection, "SELECT XACT_STATE()").contains("1")) {
            throw new SQLException(ENDED);
        }
    }

    @Override
    public boolean checkDeferred(Connection connection) {
        return true;
    }

    @Override
    public Optional<String> sessionQuery(Connection connection) {
        return Optional.of("SELECT coalesce(@@SERVERNAME, '') + '|' + CAST(@@SPID AS varchar(12))");
    }

    /** Only a user with the VIEW SERVER STATE permission sees the blocking sessions. */
    @Override
    public List<String> blockers(Connection monitor, long session) throws SQLException {
        return Sql.texts(monitor, "SELECT blocking_session_id FROM sys.dm_exec_requests WHERE session_id = " + session);
    }
}

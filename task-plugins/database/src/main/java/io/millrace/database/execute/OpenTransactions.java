package io.millrace.database.execute;

import io.millrace.database.Product;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** Finds a transaction that a script began in SQL, of which JDBC knows nothing. */
final class OpenTransactions {
    private OpenTransactions() {}

    /** Rolls back such a transaction, lest the session's next user find itself inside it, and returns whether there was one. */
    static boolean rollBack(Connection connection, Product product) {
        try (Statement statement = connection.createStatement()) {
            boolean mayBeOpen = switch (product) {
                case POSTGRESQL ->
                    connection.unwrap(BaseConnection.class).getTransactionState() != TransactionState.IDLE;
                case MARIADB -> isTrue(statement, "SELECT @@in_transaction");
                case SQL_SERVER -> isTrue(statement, "SELECT sign(@@TRANCOUNT)");
                case SQLITE -> true;
                case OTHER -> false;
            };
            if (mayBeOpen) {
                statement.execute("ROLLBACK");
            }
            return mayBeOpen;
        } catch (SQLException none) {
            // SQLite refuses to roll back where there is no transaction, and a lost session has none.
            return false;
        }
    }

    private static boolean isTrue(Statement statement, String query) throws SQLException {
        try (ResultSet answer = statement.executeQuery(query)) {
            return answer.next() && answer.getBoolean(1);
        }
    }
}

package io.millrace.database.sqlite;

import io.millrace.api.connection.SqlWords;
import io.millrace.api.dialect.Sql;
import io.millrace.api.dialect.TransactionConflict;
import io.millrace.api.dialect.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Describes SQLite's transactions, of which only one at a time may write. */
final class SqliteTransactions implements Transactions {
    private static final Pattern ONLY_OUTSIDE =
            Pattern.compile("VACUUM |PRAGMA (\\S* \\. )?(FOREIGN_KEYS|JOURNAL_MODE) [=(]");

    @Override
    public Optional<TransactionConflict> conflictOf(SqlWords statement) {
        return Transactions.super
                .conflictOf(statement)
                .or(() -> statement.opensWith(ONLY_OUTSIDE)
                        ? Optional.of(TransactionConflict.ONLY_OUTSIDE)
                        : Optional.empty());
    }

    @Override
    public boolean functionsMayWrite() {
        return false;
    }

    @Override
    public boolean mayCommitInside(SqlWords statement) {
        return false;
    }

    @Override
    public boolean locksDatabase() {
        return true;
    }

    @Override
    public boolean releasesSavepoints() {
        return true;
    }

    @Override
    public boolean mayBeOpen(Connection connection) {
        return true;
    }

    /** A violation that was there before does not stop a commit, so this cannot refuse by itself. */
    @Override
    public boolean checkDeferred(Connection connection) throws SQLException {
        return Sql.text(
                        connection,
                        "SELECT 1 FROM sqlite_master m, pragma_foreign_key_check(m.name) WHERE m.type = 'table'"
                                + " AND m.sql LIKE '%DEFERRED%' LIMIT 1")
                .isEmpty();
    }

    @Override
    public boolean makeReadOnly(Connection connection) throws SQLException {
        Sql.execute(connection, "PRAGMA query_only = ON");
        return true;
    }
}

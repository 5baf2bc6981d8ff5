package io.millrace.database.table;

import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.ValueException;
import io.millrace.api.dialect.Dialect;
import io.millrace.api.dialect.Sql;
import io.millrace.api.dialect.SqlColumn;
import io.millrace.api.dialect.StatementResults;
import io.millrace.database.SqlErrors;
import io.millrace.database.statement.ParameterizedStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the rows of a running query, of which the driver holds only a few at a time. Call it, also to close it,
 * only while the session's lock is held.
 */
public final class QueryCursor implements AutoCloseable {
    private static final int DEFAULT_FETCH = 16;

    private final Connection connection;
    private final Dialect dialect;
    private final List<SqlColumn> columns;
    private final PreparedStatement statement;
    private final ParameterizedStatement sql;
    private final StatementResults results;
    private final ResultSet rows;
    private final boolean ownsTransaction;
    private boolean started;
    private boolean hasFetchSize;
    private boolean ended;

    /** Runs the query, which has these columns. */
    public QueryCursor(Connection connection, SqlQuery query, List<SqlColumn> columns) throws SQLException {
        this.connection = connection;
        this.dialect = query.dialect();
        this.columns = columns;

        this.ownsTransaction = dialect.results().streamInTransaction() && connection.getAutoCommit();
        if (ownsTransaction) {
            connection.setAutoCommit(false);
        }
        RunningQuery running;
        try {
            running = query.run(connection, columns);
        } catch (SQLException e) {
            try {
                endTransaction();
            } catch (SQLException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
        this.sql = query.statement();
        this.statement = running.statement();
        this.results = running.results();
        this.rows = running.rows();
    }

    /** Moves to the next row, or returns false once the whole statement has ended without an error. */
    public boolean next() throws SQLException {
        try {
            // A caller that has found the first row to be large has set a size by now.
            if (started && !hasFetchSize) {
                fetchAtOnce(DEFAULT_FETCH);
            }
            started = true;
            if (!ended && !results.nextRow()) {
                ended = true;
                results.drain();
            }
            return !ended;
        } catch (SQLException e) {
            throw sql.locate(e);
        }
    }

    /** Says how many rows to ask the server for at a time. */
    public void fetchAtOnce(int count) throws SQLException {
        hasFetchSize = true;
        if (!ended) {
            dialect.results().setFetchSize(rows, count);
        }
    }

    /** Reads a column, counted from 0, for {@link ValueConverter#set}. Throws {@link ValueException} for what Java has no value for. */
    public @Nullable Object get(int column) throws SQLException {
        try {
            return dialect.read(rows, column + 1, columns.get(column));
        } catch (SQLException e) {
            if (Sql.hasState(e, "22")) {
                throw new ValueException(SqlErrors.messageOf(e));
            }
            throw e;
        }
    }

    /** Returns the row as the database spells it, with commas between the values. */
    public String text() throws SQLException {
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Object cell = columns.get(i).type().kind() == Kind.BYTES ? get(i) : dialect.readText(rows, i + 1);
            cells.add(cell == null ? "" : TextFormatter.format(cell));
        }
        return String.join(",", cells);
    }

    @Override
    public void close() throws SQLException {
        if (!ended && connection.getAutoCommit()) {
            dialect.results().abandon(statement, rows);
        }
        statement.close();
        endTransaction();
    }

    private void endTransaction() throws SQLException {
        if (ownsTransaction) {
            connection.setAutoCommit(true);
        }
    }
}

package io.millrace.database.table;

import io.millrace.api.MillraceException;
import io.millrace.api.dialect.SqlColumn;
import io.millrace.api.dialect.StatementResults;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A query that has been executed, and stands before the first row of its first result set. */
record RunningQuery(PreparedStatement statement, StatementResults results, ResultSet rows) {
    /** Nothing is known yet of how large a row is. With two, a result of one row still takes one round trip. */
    private static final int FIRST_FETCH = 2;

    /** Takes the columns as far as they are known. */
    static RunningQuery start(Connection connection, SqlQuery query, List<SqlColumn> columns) throws SQLException {
        PreparedStatement statement = query.prepare(connection);
        boolean started = false;
        try {
            query.dialect().results().beforeReading(statement, columns);
            statement.setFetchSize(FIRST_FETCH);
            StatementResults results = new StatementResults(query.dialect().results(), statement, statement::execute);
            ResultSet rows = results.nextResultSet()
                    .orElseThrow(
                            () -> new MillraceException(query.title() + " returned no result. End it with a SELECT."));
            started = true;
            return new RunningQuery(statement, results, rows);
        } catch (SQLException e) {
            throw query.statement().locate(e);
        } finally {
            if (!started) {
                statement.close();
            }
        }
    }
}

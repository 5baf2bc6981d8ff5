package io.millrace.database.load;

import io.millrace.api.data.Batch;
import io.millrace.database.table.Dialect;
import io.millrace.database.table.SqlColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds rows by a JDBC batch, which MariaDB's driver sends as one bulk command. */
class BatchInserter implements Inserter {
    private final String insert;
    private final List<UnaryOperator<Object>> binders;

    BatchInserter(Dialect dialect, String table, List<SqlColumn> columns) {
        this.insert = "INSERT INTO " + table + " (" + dialect.list("", columns) + ") VALUES ("
                + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
        this.binders = columns.stream().map(dialect::binderFor).toList();
    }

    @Override
    public Function<Batch, EncodedRows> newEncoder() {
        return batch -> BoundRows.of(batch, binders);
    }

    @Override
    public void send(Connection connection, List<Slice> slices) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(insert)) {
            for (List<@Nullable Object> row : BoundRows.in(slices)) {
                for (int i = 0; i < row.size(); i++) {
                    statement.setObject(i + 1, row.get(i));
                }
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }
}

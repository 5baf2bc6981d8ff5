package io.millrace.database.transaction;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a query for its first column. */
final class Queries {
    private Queries() {}

    static List<String> texts(Connection connection, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                Optional.ofNullable(rows.getString(1)).ifPresent(values::add);
            }
        }
        return values;
    }

    /** Empty for no row, and for null. */
    static Optional<String> text(Connection connection, String sql) throws SQLException {
        return texts(connection, sql).stream().findFirst();
    }
}

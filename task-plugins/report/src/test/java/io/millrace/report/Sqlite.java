package io.millrace.report;

import io.millrace.api.connection.ConnectionInfo;
import io.millrace.api.connection.ConnectionManager;
import io.millrace.testkit.Harness;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A database in memory that holds a few sales. */
@ConnectionInfo(id = "test-sqlite", name = "Test SQLite", description = "For tests.", provides = Connection.class)
public final class Sqlite implements ConnectionManager<Sqlite.Settings> {
    /** There is nothing to set. */
    public record Settings() {}

    static Harness harness(Path folder) {
        return Harness.in(folder).connection("Db", Sqlite.class, "{}");
    }

    @Override
    public Connection open(Settings settings) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE sales (region TEXT, day DATE, item TEXT, amount NUMERIC);
                    INSERT INTO sales VALUES ('East', '2025-01-31', 'Чайка', 0.1), ('East', '2025-02-01', '=1+1', 0.2),
                        ('West', '2025-02-02', 'Αιγαίο <b>', 1200), ('O''Hara', NULL, '中', 5);
                    """);
        }
        return connection;
    }

    @Override
    public String test(Settings settings) {
        return "";
    }
}

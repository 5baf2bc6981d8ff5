package io.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The process that runs a workload on DuckDB. Its arguments are the workload, the data folder and the output folder. */
public final class Peer {
    private Peer() {}

    public static void main(String[] args) throws IOException, SQLException {
        Path out = Files.createDirectories(Path.of(args[2]));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            for (String sql : Workload.valueOf(args[0]).statements(Path.of(args[1]), out)) {
                statement.execute(sql);
            }
        }
    }
}

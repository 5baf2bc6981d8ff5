package io.millrace.database.log;

import io.millrace.api.connection.EventStore;
import io.millrace.database.Product;
import io.millrace.database.SqlErrors;
import io.millrace.database.statement.JdbcValues;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The table that Log Event and the event log write. A user's own may have more columns, if they have defaults. */
public final class EventTable {
    private static final String COLUMNS = "logged_at, run_id, package_name, task_name, event_name, message";
    private static final int MARKERS = 6;

    private final Connection connection;
    private final Product product;
    private final String name;

    private EventTable(Connection connection, String typed) throws SQLException {
        this.connection = connection;
        this.product = Product.of(connection);
        this.name = product.spell(typed);
    }

    /** As {@link EventStore#log}. */
    public static void write(Connection connection, String table, List<EventStore.Entry> entries) throws SQLException {
        try {
            EventTable log = new EventTable(connection, table);
            log.createIfMissing();
            log.insert(entries);
        } catch (SQLException failed) {
            throw new SQLException("Cannot write the log table " + table + ": " + SqlErrors.word(failed), failed);
        }
    }

    /** Looks first, since a user who may write the table need not be allowed to create one. */
    private void createIfMissing() throws SQLException {
        String probe = "SELECT 1 FROM " + name + " WHERE 1 = 0";
        if (failureOf(probe).isPresent()) {
            Optional<SQLException> notCreated = failureOf(definition());
            // Another run may have been quicker.
            if (notCreated.isPresent() && failureOf(probe).isPresent()) {
                throw notCreated.get();
            }
        }
    }

    private Optional<SQLException> failureOf(String sql) throws SQLException {
        Savepoint before =
                product == Product.POSTGRESQL && !connection.getAutoCommit() ? connection.setSavepoint() : null;
        Optional<SQLException> failure = Optional.empty();
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException failed) {
            failure = Optional.of(failed);
        }
        if (before != null) {
            if (failure.isPresent()) {
                connection.rollback(before);
            }
            connection.releaseSavepoint(before);
        }
        return failure;
    }

    private String definition() {
        String time = switch (product) {
            case MARIADB -> "datetime(6)";
            case SQL_SERVER -> "datetime2";
            case SQLITE, POSTGRESQL, OTHER -> "timestamp";
        };
        String text = switch (product) {
            case SQLITE, POSTGRESQL -> "text";
            case MARIADB -> "longtext CHARACTER SET utf8mb4";
            case SQL_SERVER -> "nvarchar(max)";
            case OTHER -> "clob";
        };
        return "CREATE TABLE " + name + " (logged_at " + time + " NOT NULL, run_id varchar(36), package_name " + text
                + ", task_name " + text + ", event_name varchar(40), message " + text + ")";
    }

    private void insert(List<EventStore.Entry> entries) throws SQLException {
        String markers = String.join(", ", Collections.nCopies(MARKERS, "?"));
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO " + name + " (" + COLUMNS + ") VALUES (" + markers + ")")) {
            for (EventStore.Entry entry : entries) {
                LocalDateTime time =
                        LocalDateTime.ofInstant(entry.time().truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC);
                insert.setObject(1, JdbcValues.forDriver(time, product));
                int marker = 2;
                for (String text :
                        List.of(entry.run(), entry.packageName(), entry.task(), entry.event(), entry.message())) {
                    // An error may quote a bad value, and PostgreSQL cannot store this character.
                    insert.setString(marker++, text.replace("\0", "\\x0000"));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }
}

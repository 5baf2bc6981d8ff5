package io.millrace.duckdb;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;

/** A DuckDB table into which the batches of a data flow are appended, so that SQL can read them. */
public final class InputTable {
    private static final String SCHEMA = "millrace";

    private final TypeMapping types;
    private final DuckDBAppender appender;

    /** The driver ties an appender to one thread unless it is used under this lock. */
    private final Lock appenderLock;

    /** Creates a table with types that the appender supports, and a view that casts its columns to the real types. */
    public InputTable(DuckDbSession session, String name, Schema schema, TypeMapping types) throws SQLException {
        this.types = types;
        List<String> stored = new ArrayList<>();
        List<String> shown = new ArrayList<>();
        for (Field field : schema.fields()) {
            String column = DuckDbSession.identifier(field.name());
            stored.add(column + " " + types.appendedType(field.type()));
            shown.add("CAST(" + column + " AS " + types.sqlType(field.type()) + ") AS " + column);
        }
        String table = SCHEMA + "." + DuckDbSession.identifier(name);
        session.execute("CREATE SCHEMA IF NOT EXISTS " + SCHEMA);
        session.execute("CREATE TABLE " + table + " (" + String.join(", ", stored) + ")");
        session.execute("CREATE VIEW " + DuckDbSession.identifier(name) + " AS SELECT " + String.join(", ", shown)
                + " FROM " + table);
        appender = session.appender(SCHEMA, name);
        appenderLock = appender.unsafeBreakThreadConfinement();
    }

    public void append(Batch batch) throws SQLException {
        List<Column> columns = IntStream.range(0, batch.schema().size())
                .mapToObj(batch::column)
                .toList();
        appenderLock.lock();
        try {
            for (int row = 0; row < batch.size(); row++) {
                appender.beginRow();
                for (Column column : columns) {
                    types.append(column, row, appender);
                }
                appender.endRow();
            }
        } finally {
            appenderLock.unlock();
        }
    }

    /** Makes the rows visible to queries. */
    public void finish() throws SQLException {
        appenderLock.lock();
        try {
            // Closing would flush as well, but hides a failure.
            appender.flush();
            appender.close();
        } finally {
            appenderLock.unlock();
        }
    }
}

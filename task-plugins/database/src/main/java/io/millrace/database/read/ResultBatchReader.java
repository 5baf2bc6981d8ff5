package io.millrace.database.read;

import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.flow.Emitter;
import io.millrace.database.table.QueryCursor;
import io.millrace.database.table.ValueConverter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Reads a query's result into column batches. Call it only while the session's lock is held. */
final class ResultBatchReader implements AutoCloseable {
    private static final int BYTES_PER_VALUE = 16;

    /** The driver holds the first rows before their size can be known. This is room for values of 4 MB. */
    private static final long FIRST_ROWS_BYTES = 12 << 20;

    private final SourceSelection selection;
    private final QueryCursor cursor;
    private boolean hasRoomForFirstRows;
    private long number;

    /** A batch of rows, and the bad row that ended it, if any. */
    record Chunk(Batch rows, Optional<BadRow> bad) {
        void emit(Emitter emitter) {
            if (rows.size() > 0) {
                emitter.emit(rows);
            }
            bad.ifPresent(row -> emitter.rejectRecord(row.number(), row.text(), row.column(), row.reason()));
        }
    }

    record BadRow(long number, String text, String column, String reason) {}

    /** The buffers of one thread. */
    static final class Buffers {
        private final List<ColumnBuilder> columns;
        private final ColumnBuilder numbers = new ColumnBuilder(DataType.LONG);

        Buffers(Schema schema) {
            this.columns = schema.fields().stream()
                    .map(field -> new ColumnBuilder(field.type()))
                    .toList();
        }
    }

    ResultBatchReader(Connection connection, SourceSelection selection) throws SQLException {
        this.selection = selection;
        this.hasRoomForFirstRows = selection.columns().stream()
                .map(column -> column.type().kind())
                .anyMatch(kind -> kind == Kind.TEXT || kind == Kind.BYTES);
        if (hasRoomForFirstRows) {
            LargeAllocations.beforeBuffers(FIRST_ROWS_BYTES);
        }
        this.cursor = new QueryCursor(connection, selection.query(), selection.columns());
    }

    /** Returns the next rows, which are valid until the buffers are used again, or nothing at the end. */
    Optional<Chunk> read(Buffers into, int maxBytes, int maxRows) throws SQLException {
        into.columns.forEach(ColumnBuilder::clear);
        int rows = 0;
        long bytes = 0;
        BadRow bad = null;
        while (bad == null && bytes < maxBytes && rows < maxRows && cursor.next()) {
            number++;
            int column = selection.tested();
            try {
                bytes += copy(column, into, rows);
                if (!selection
                        .test()
                        .passes(into.columns.get(column).build(rows + 1).getObject(rows), cursor)) {
                    continue;
                }
                for (column = 0; column < into.columns.size(); column++) {
                    bytes += column == selection.tested() ? 0 : copy(column, into, rows);
                }
                into.numbers.setLong(rows++, number);
            } catch (ValueException e) {
                bad = badRow(selection.schema().field(column).name(), e);
            }
        }
        if (hasRoomForFirstRows) {
            hasRoomForFirstRows = false;
            LargeAllocations.afterBuffers();
        }
        if (bytes == 0 && bad == null) {
            return Optional.empty();
        }
        if (bytes >= maxBytes && rows > 0) {
            cursor.fetchAtOnce(rows);
        }
        return Optional.of(new Chunk(batchOf(into, rows), Optional.ofNullable(bad)));
    }

    /** Returns about how many bytes the value takes. */
    private int copy(int column, Buffers into, int row) throws SQLException {
        Object value = cursor.get(column);
        int length = value instanceof String text ? text.length() : value instanceof byte[] binary ? binary.length : 0;
        LargeAllocations.beforeValue(length);
        ValueConverter.set(into.columns.get(column), row, value);
        return BYTES_PER_VALUE + length;
    }

    private BadRow badRow(String column, ValueException why) throws SQLException {
        String reason = "Column " + Wording.quote(column) + ": " + why.getMessage()
                + " Correct the value, or give the column another type in this source.";
        return new BadRow(number, cursor.text(), column, reason);
    }

    private Batch batchOf(Buffers buffers, int rows) {
        List<Column> columns =
                buffers.columns.stream().map(column -> column.build(rows)).toList();
        return new Batch(selection.schema(), columns, rows).withOrigins(buffers.numbers.build(rows));
    }

    @Override
    public void close() throws SQLException {
        cursor.close();
    }
}

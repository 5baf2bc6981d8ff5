package io.millrace.database.read;

import io.millrace.api.connection.Database;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.SpillFile;
import io.millrace.api.flow.Split;
import io.millrace.api.flow.SplitReader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Copies a query's rows to a temporary file and reads them from there, so that a session that other components share is
 * free again.
 */
final class SpooledRows implements SplitReader {
    private static final long NONE = -1;
    private static final Schema BAD_ROW = Schema.of(
            new Field("number", DataType.LONG),
            new Field("text", DataType.TEXT),
            new Field("column", DataType.TEXT),
            new Field("reason", DataType.TEXT));

    private final SourceSelection selection;
    private final SpillFile file;
    private final List<Positions> chunks = new ArrayList<>();
    private volatile int taken;

    private record Positions(long rows, long bad) {}

    private SpooledRows(SourceSelection selection, SpillFile file) {
        this.selection = selection;
        this.file = file;
    }

    static Split read(Database database, SourceSelection selection, FlowContext context) throws SQLException {
        SpooledRows spool = new SpooledRows(selection, context.newSpillFile());
        ResultBatchReader.Buffers buffers = new ResultBatchReader.Buffers(selection.schema());
        database.run(connection -> {
            selection.query().beginReading(connection);
            try (ResultBatchReader reader = new ResultBatchReader(connection, selection)) {
                Optional<ResultBatchReader.Chunk> chunk;
                do {
                    context.cancellation().throwIfCancelled();
                    chunk = reader.read(buffers, context.chunkBytes(), Integer.MAX_VALUE);
                    chunk.ifPresent(spool::add);
                } while (chunk.isPresent());
            }
        });
        database.endReading();
        return opening -> spool;
    }

    private void add(ResultBatchReader.Chunk chunk) {
        chunks.add(new Positions(
                file.append(chunk.rows()), chunk.bad().map(this::append).orElse(NONE)));
    }

    private long append(ResultBatchReader.BadRow bad) {
        List<Object> values = List.of(bad.number(), bad.text(), bad.column(), bad.reason());
        List<Column> columns = new ArrayList<>();
        for (Field field : BAD_ROW.fields()) {
            ColumnBuilder column = new ColumnBuilder(field.type());
            column.setObject(0, values.get(columns.size()));
            columns.add(column.build(1));
        }
        return file.append(new Batch(BAD_ROW, columns, 1));
    }

    private ResultBatchReader.Chunk chunkAt(Positions positions) {
        Optional<ResultBatchReader.BadRow> bad = Optional.of(positions.bad())
                .filter(position -> position != NONE)
                .map(position -> file.read(position, BAD_ROW).columns())
                .map(row -> new ResultBatchReader.BadRow(
                        row.get(0).getLong(0),
                        row.get(1).getText(0),
                        row.get(2).getText(0),
                        row.get(3).getText(0)));
        return new ResultBatchReader.Chunk(file.read(positions.rows(), selection.schema()), bad);
    }

    @Override
    public ChunkWorker newWorker() {
        return new ChunkWorker() {
            private int index;

            @Override
            public boolean takeChunk() {
                index = taken;
                taken = Math.min(index + 1, chunks.size());
                return index < chunks.size();
            }

            @Override
            public void emitChunk(Emitter emitter) {
                chunkAt(chunks.get(index)).emit(emitter);
            }
        };
    }

    /** The query has already run to its end. */
    @Override
    public boolean mayEndEarly() {
        return true;
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.of((double) taken / Math.max(1, chunks.size()));
    }

    @Override
    public String locate(long origin) {
        return selection.locate(origin);
    }

    @Override
    public void close() {
        file.close();
    }
}

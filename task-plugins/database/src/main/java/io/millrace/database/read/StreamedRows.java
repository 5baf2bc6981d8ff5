package io.millrace.database.read;

import io.millrace.api.MillraceException;
import io.millrace.api.connection.Database;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.Split;
import io.millrace.api.flow.SplitReader;
import io.millrace.database.table.SqlQuery;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Streams a query's rows from a session that no other component uses, fetching them as the data flow needs them. */
final class StreamedRows implements SplitReader {
    /** A batch of T-SQL needs no semicolons. */
    private static final Pattern FURTHER_STATEMENT =
            Pattern.compile("(?i);\\s*\\S|\\b(?:EXEC|EXECUTE|RAISERROR|THROW)\\b");

    private final Database database;
    private final SourceSelection selection;
    private final Function<SQLException, MillraceException> failure;
    private final int chunkBytes;
    private final ResultBatchReader reader;
    private volatile boolean ended;

    private StreamedRows(
            Database database,
            SourceSelection selection,
            Function<SQLException, MillraceException> failure,
            int chunkBytes) {
        this.database = database;
        this.selection = selection;
        this.failure = failure;
        this.chunkBytes = chunkBytes;
        this.reader = call(connection -> {
            selection.query().dialect().results().beforeStreaming(connection);
            selection.query().beginReading(connection);
            return new ResultBatchReader(connection, selection);
        });
    }

    static Split split(
            Database database, SourceSelection selection, Function<SQLException, MillraceException> failure) {
        return context -> new StreamedRows(database, selection, failure, context.chunkBytes());
    }

    private <T> T call(Database.Work<T> work) {
        try {
            return database.call(work);
        } catch (SQLException e) {
            throw failure.apply(e);
        }
    }

    @Override
    public ChunkWorker newWorker() {
        ResultBatchReader.Buffers buffers = new ResultBatchReader.Buffers(selection.schema());
        return new ChunkWorker() {
            private Optional<ResultBatchReader.Chunk> taken = Optional.empty();

            @Override
            public boolean takeChunk() {
                taken = call(connection -> reader.read(buffers, chunkBytes, Integer.MAX_VALUE));
                ended = taken.isEmpty();
                return taken.isPresent();
            }

            @Override
            public void emitChunk(Emitter emitter) {
                taken.orElseThrow().emit(emitter);
            }
        };
    }

    /**
     * A statement that may change something, or report an error after its rows, must run to its end. Where functions can
     * write, that is any query, since a view can hide the call.
     */
    @Override
    public boolean mayEndEarly() {
        SqlQuery query = selection.query();
        String sql = query.statement().statement().text();
        return query.statement().statement().isQuery()
                && !query.dialect().transactions().functionsMayWrite()
                && !FURTHER_STATEMENT.matcher(sql).find();
    }

    /** No thread uses the result any more, so {@link #close} can end the query and free its locks. */
    @Override
    public void endEarly(long neededChunks) {
        ended = true;
    }

    @Override
    public String locate(long origin) {
        return selection.locate(origin);
    }

    /**
     * Closes the result only if reading has ended. Otherwise a thread may still wait for the server, and the
     * session is closed with the flow.
     */
    @Override
    public void close() {
        if (ended) {
            call(connection -> {
                reader.close();
                return true;
            });
            try {
                database.endReading();
            } catch (SQLException e) {
                throw failure.apply(e);
            }
        }
    }
}

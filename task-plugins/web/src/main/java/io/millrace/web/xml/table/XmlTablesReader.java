package io.millrace.web.xml.table;

import static io.millrace.api.Wording.quote;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.SplitReader;
import io.millrace.toolkit.file.FileContent;
import io.millrace.toolkit.table.RowBatcher;
import io.millrace.toolkit.value.TableCell;
import io.millrace.web.record.RecordLimits;
import io.millrace.web.xml.XmlInput;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The split reader of an XML Tables Source. It parses rows sequentially, and its workers convert them in parallel. */
final class XmlTablesReader implements SplitReader {
    private final XmlTablesSource.Settings settings;
    private final List<XmlTable> outputs;
    private final List<RowBatcher.Config> configs;
    private final FlowContext context;
    private final XmlInput input;
    private final InputStream content;
    private @Nullable XmlRowParser parser;
    private boolean ended;

    /** The two lists have an entry for each output. */
    XmlTablesReader(
            XmlTablesSource.Settings settings,
            List<XmlTable> outputs,
            List<RowBatcher.Config> configs,
            FlowContext context) {
        this.settings = settings;
        this.outputs = outputs;
        this.configs = configs;
        this.context = context;
        this.input = settings.input();
        this.content = input.open();
    }

    @Override
    public ChunkWorker newWorker() {
        return new Worker();
    }

    /** Sends a batcher's rows to one of several outputs. */
    private record OutputEmitter(Emitter all, int output) implements Emitter {
        @Override
        public void emit(int unused, Batch batch) {
            all.emit(output, batch);
        }

        @Override
        public void rejectRecord(long origin, String raw, String column, String reason) {
            all.rejectRecord(origin, raw, column, reason);
        }

        @Override
        public void rejectRow(Batch batch, int row, String column, String reason) {
            all.rejectRow(batch, row, column, reason);
        }
    }

    private final class Worker implements ChunkWorker {
        private final List<RowBatcher> batchers = configs.stream()
                .map(config -> new RowBatcher(config, List.of()))
                .toList();
        private final List<XmlRowParser.Row> rows = new ArrayList<>();

        /** A syntax error, thrown only after the rows before it, so that the earliest error is the one reported. */
        private @Nullable MillraceException failure;

        @Override
        public boolean takeChunk() {
            rows.clear();
            failure = null;
            try {
                if (parser == null && !ended) {
                    parser = new XmlRowParser(input.cursor(content), settings);
                }
                long bytes = 0;
                while (parser != null && !ended && bytes < context.chunkBytes()) {
                    XmlRowParser.Row row = parser.next();
                    ended = row == null;
                    if (row != null) {
                        rows.add(row);
                        bytes += sizeOf(row);
                    }
                }
            } catch (MillraceException e) {
                failure = e;
                ended = true;
            }
            return failure != null || !rows.isEmpty();
        }

        @Override
        public void emitChunk(Emitter emitter) {
            for (XmlRowParser.Row row : rows) {
                int output = outputs.indexOf(row.table());
                if (output >= 0) {
                    batchers.get(output)
                            .add(
                                    row.cells().toArray(new TableCell[0]),
                                    row.line(),
                                    () -> describe(row),
                                    cell -> locate(row.line()) + ", table "
                                            + quote(row.table().name()),
                                    new OutputEmitter(emitter, output));
                }
            }
            for (int output = 0; output < batchers.size(); output++) {
                batchers.get(output).flush(new OutputEmitter(emitter, output));
            }
            if (failure != null) {
                throw failure;
            }
        }
    }

    private static long sizeOf(XmlRowParser.Row row) {
        long bytes = RecordLimits.BYTES_PER_VALUE;
        for (TableCell cell : row.cells()) {
            bytes += cell == null
                    ? 0
                    : RecordLimits.BYTES_PER_VALUE + cell.text().length();
        }
        return bytes;
    }

    /** Returns a bad row's text for the error output, as in {@code line: id=1, sku=a}. */
    private String describe(XmlRowParser.Row row) {
        List<XmlTableColumn> columns = settings.columnsOf(row.table());
        StringJoiner values = new StringJoiner(", ", row.table().name() + ": ", "");
        for (TableCell cell : row.cells()) {
            if (cell != null) {
                values.add(columns.get(cell.column()).name() + "=" + cell.text());
            }
        }
        return values.toString();
    }

    @Override
    public boolean mayEndEarly() {
        return true;
    }

    @Override
    public void endEarly(long neededChunks) {
        if (content instanceof FileContent file) {
            file.verifyChecksum();
        }
    }

    @Override
    public OptionalDouble progress() {
        return content instanceof FileContent file ? OptionalDouble.of(file.progress()) : OptionalDouble.empty();
    }

    @Override
    public String locate(long origin) {
        return input.name() + ", line " + origin;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}

package io.millrace.toolkit.table;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.SplitReader;
import io.millrace.toolkit.value.DeclaredColumn;
import io.millrace.toolkit.value.TableCell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The split reader of a {@link TableSource}. It reads one table's rows sequentially, and converts chunks of them in
 * parallel.
 */
final class TableReader implements SplitReader {
    private static final int BYTES_PER_CELL = 100;

    private final FileTable table;
    private final TableSettings settings;
    private final RowBatcher.Config config;
    private final int chunkBytes;
    private final TableCursor open;
    private final int width;
    private final boolean mayEndEarly;

    /** For each column of the file, its position among the source's or -1. */
    private final int[] fields;

    private volatile OptionalDouble progress = OptionalDouble.empty();

    TableReader(
            FileTable table,
            TableSettings settings,
            List<DeclaredColumn> columns,
            RowBatcher.Config config,
            FlowContext context) {
        this.table = table;
        this.settings = settings;
        this.config = config;
        this.chunkBytes = context.chunkBytes();
        this.width = columns.size();
        this.open = new TableCursor(
                table,
                settings.header(),
                ColumnNames.headings(columns),
                settings.skipTotals(),
                context.events()::information);
        this.mayEndEarly = table.mayEndEarly() && !open.mayStartWithTotal();
        List<Integer> places = open.columns().locateAll(columns);
        this.fields = new int[Collections.max(places) + 1];
        Arrays.fill(fields, -1);
        for (int field = 0; field < width; field++) {
            if (places.get(field) >= 0) {
                fields[places.get(field)] = field;
            }
        }
    }

    @Override
    public ChunkWorker newWorker() {
        return new Worker();
    }

    private final class Worker implements ChunkWorker {
        private final List<TableRow> rows = new ArrayList<>();
        private final RowBatcher batcher = new RowBatcher(config, constants());
        private final @Nullable TableCell[] cells = new TableCell[width];

        /**
         * A read failure, thrown only after the rows before it are emitted, so that the earliest error is the one
         * reported.
         */
        private @Nullable MillraceException failure;

        @Override
        public boolean takeChunk() {
            rows.clear();
            try {
                long bytes = 0;
                TableRow row;
                while (bytes < chunkBytes && (row = open.next()) != null) {
                    rows.add(row);
                    for (TableCell cell : row.cells()) {
                        bytes += BYTES_PER_CELL + cell.text().length();
                    }
                }
            } catch (MillraceException e) {
                failure = e;
            }
            progress = open.progress();
            return !rows.isEmpty() || failure != null;
        }

        @Override
        public void emitChunk(Emitter emitter) {
            rows.forEach(row -> add(row, emitter));
            batcher.flush(emitter);
            if (failure != null) {
                throw failure;
            }
        }

        private void add(TableRow row, Emitter emitter) {
            if (open.repeatsHeader(row)) {
                batcher.flush(emitter);
                emitter.rejectRecord(row.number(), row.text(), "", HeaderRow.REPEATED);
                return;
            }
            Arrays.fill(cells, null);
            for (TableCell cell : row.cells()) {
                int field = cell.column() < fields.length ? fields[cell.column()] : -1;
                if (field >= 0) {
                    cells[field] = cell;
                } else if (!cell.isBlank() && !settings.onlyDeclared()) {
                    batcher.flush(emitter);
                    emitter.rejectRecord(
                            row.number(),
                            row.text(),
                            "",
                            Wording.quote(cell.text())
                                    + " stands outside the table's columns. Give its column a heading, or remove it.");
                    return;
                }
            }
            batcher.add(cells, row.number(), row::text, cell -> table.place(row.number(), cell.column()), emitter);
        }
    }

    private List<String> constants() {
        Stream<String> name =
                settings.fileName().isSet() ? Stream.of(settings.fileName().valueFor(table.file())) : Stream.empty();
        return Stream.concat(name, table.addedValues().stream()).toList();
    }

    @Override
    public boolean mayEndEarly() {
        return mayEndEarly;
    }

    @Override
    public void endEarly(long neededChunks) {
        table.verifyChecksums();
    }

    @Override
    public OptionalDouble progress() {
        return progress;
    }

    @Override
    public String locate(long origin) {
        return table.place(origin);
    }

    @Override
    public void close() {
        open.close();
    }
}

package io.millrace.web.record;

import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.OnError;
import java.util.ArrayList;
import java.util.List;

/** One thread's way from the rows of records to batches. */
final class RowBuilder {
    private static final int MOST_CELLS = 1 << 16;

    private final ColumnTree tree;
    private final Schema schema;
    private final OnError onError;
    private final String fileName;
    private final List<ValueReader> readers;
    private final List<ColumnBuilder> builders = new ArrayList<>();
    private final ColumnBuilder origins = new ColumnBuilder(DataType.LONG);
    private int rows;

    RowBuilder(RecordOptions options, ColumnTree tree, OnError onError, String fileName) {
        this.tree = tree;
        this.schema = options.schema();
        this.onError = onError;
        this.fileName = fileName;
        this.readers = options.columns().stream().map(ValueReader::new).toList();
        readers.forEach(reader -> builders.add(reader.values()));
        if (!options.fileNameColumn().isEmpty()) {
            builders.add(new ColumnBuilder(DataType.TEXT));
        }
    }

    void add(Node row, long origin, Emitter emitter) {
        ColumnTree.Cells cells = tree.pick(row);
        for (int column = 0; column < readers.size(); column++) {
            String fault = readers.get(column).read(cells, column, rows);
            if (fault != null && onError == OnError.IGNORE) {
                builders.get(column).setNull(rows);
            } else if (fault != null) {
                flush(emitter);
                String name = schema.field(column).name();
                emitter.rejectRecord(origin, JsonText.of(row), name, "Column " + Wording.quote(name) + ": " + fault);
                return;
            }
        }
        if (builders.size() > readers.size()) {
            builders.get(readers.size()).setText(rows, fileName);
        }
        origins.setLong(rows++, origin);
        if (rows * builders.size() >= MOST_CELLS) {
            flush(emitter);
        }
    }

    void flush(Emitter emitter) {
        if (rows > 0) {
            List<Column> columns =
                    builders.stream().map(builder -> builder.build(rows)).toList();
            emitter.emit(new Batch(schema, columns, rows).withOrigins(origins.build(rows)));
        }
        builders.forEach(ColumnBuilder::clear);
        origins.clear();
        rows = 0;
    }
}

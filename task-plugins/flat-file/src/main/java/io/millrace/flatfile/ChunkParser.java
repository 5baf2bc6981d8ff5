package io.millrace.flatfile;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.RowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns chunks into batches, for one thread. It finds the fields of a batch's rows first and then reads them a column
 * at a time, which keeps each loop to one type.
 */
final class ChunkParser {
    private static final int MOST_ROWS = 1024;
    private static final int MOST_CELLS = 1 << 15;

    private final FlatFileSource.Settings settings;
    private final Layout layout;
    private final Faults faults;
    private final Runnable onEmptyRow;
    private final Schema schema;
    private final Tokenizer tokenizer;
    private final List<ColumnReader> readers = new ArrayList<>();
    private final ColumnBuilder origins = new ColumnBuilder(DataType.LONG);
    private final int width;
    private final int batchRows;
    // Row after row of `width` spans. Fields past the last overflow into the next row's place, to be checked.
    private final long[] spans;
    private final int room;
    private byte[] data = {};
    private int malformedAt;
    private long malformedLine;
    private int rows;
    private @Nullable MillraceException failure;

    ChunkParser(FlatFileSource.Settings settings, Layout layout, Faults faults, Runnable onEmptyRow) {
        this.settings = settings;
        this.layout = layout;
        this.faults = faults;
        this.onEmptyRow = onEmptyRow;
        this.schema = FileColumn.schema(settings.columns());
        this.tokenizer = new Tokenizer(layout.dialect());
        this.width = layout.columns().size();
        this.batchRows = Math.max(1, Math.min(MOST_ROWS, MOST_CELLS / width));
        this.room = width + Limits.COLUMNS;
        this.spans = new long[batchRows * width + room];
        for (FileColumn column : settings.columns()) {
            readers.add(new ColumnReader(column, settings.decimalMark(), layout.pointIsDecimal()));
        }
    }

    /** Emits the rows before the first bad one, and then throws for it. */
    void parse(Chunk chunk, Emitter emitter) {
        data = chunk.data;
        malformedAt = Utf8.firstMalformed(data, chunk.length);
        if (malformedAt != Utf8.VALID) {
            malformedLine = chunk.firstLine + Words.countLines(data, malformedAt);
        }
        tokenizer.reset(data, 0, chunk.length, chunk.firstLine);
        failure = null;
        while (tokenizer.hasNext() && failure == null) {
            splitRows();
            readColumns();
            if (rows > 0) {
                emitter.emit(batch());
            }
        }
        MillraceException first = failure != null ? failure : chunk.failure;
        if (first != null) {
            throw first;
        }
    }

    private void splitRows() {
        origins.clear();
        rows = 0;
        try {
            while (rows < batchRows && tokenizer.hasNext()) {
                splitRow();
            }
        } catch (QuoteException e) {
            failure = malformedAt != Utf8.VALID && malformedLine <= tokenizer.line()
                    ? faults.notInEncoding(malformedLine, -1)
                    : faults.badQuote(e);
        } catch (MillraceException e) {
            failure = e;
        }
    }

    private void splitRow() {
        long line = tokenizer.line();
        int offset = rows * width;
        int count = tokenizer.next(spans, offset, room);
        if (tokenizer.position() > malformedAt) {
            throw faults.notInEncoding(malformedLine, fieldAt(malformedAt, offset, Math.min(count, width)));
        }
        boolean usual = count == width && count > 1 && !Span.isNull(spans[offset]);
        if (usual || isData(offset, count, line)) {
            origins.setEncoded(rows++, line);
        }
    }

    /** Returns false for an empty row, pads a short one if that is allowed, and refuses any other of the wrong width. */
    private boolean isData(int offset, int count, long line) {
        int used = Math.min(count, room);
        while (used > 0 && Span.isNull(spans[offset + used - 1])) {
            used--;
        }
        boolean rightWidth = count >= width && count <= width + layout.spareFields() && used <= width;
        if ((used == 0 && count <= room) || (count == 1 && isBlank(spans[offset]))) {
            if (rightWidth && !settings.keepEmptyRows()) {
                onEmptyRow.run();
            }
            return rightWidth && settings.keepEmptyRows();
        }
        if (count < width) {
            if (!settings.padShortRows()) {
                throw faults.shortRow(line, count, layout.dialect(), Span.text(data, spans[offset]));
            }
            Arrays.fill(spans, offset + count, offset + width, Span.NULL);
        } else if (!rightWidth) {
            throw faults.longRow(
                    line, count, layout.dialect(), Span.text(data, spans[offset + Math.max(width, used - 1)]));
        }
        return true;
    }

    private boolean isBlank(long span) {
        int at = Span.start(span);
        while (at < Span.end(span) && (data[at] == ' ' || data[at] == '\t')) {
            at++;
        }
        return at == Span.end(span) && !Span.isQuoted(span);
    }

    private int fieldAt(int position, int offset, int count) {
        int field = count - 1;
        while (field > 0 && Span.start(spans[offset + field]) > position) {
            field--;
        }
        return field;
    }

    /** A bad value shortens the batch for the columns after it, so that the earliest bad row is the one reported. */
    private void readColumns() {
        for (int i = 0; i < readers.size(); i++) {
            int field = layout.fields().get(i);
            try {
                readers.get(i).read(data, spans, field, width, rows);
            } catch (RowException e) {
                failure = faults.at(origins.build(rows).getLong(e.row()), field, e.getMessage());
                rows = e.row();
            }
        }
    }

    private Batch batch() {
        List<Column> columns = new ArrayList<>(readers.size());
        for (ColumnReader reader : readers) {
            columns.add(reader.build(rows));
        }
        return new Batch(schema, columns, rows).withOrigins(origins.build(rows));
    }
}

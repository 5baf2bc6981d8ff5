package io.millrace.flatfile.source;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LazySlices;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Span;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.OnError;
import io.millrace.flatfile.parse.FieldConverter;
import io.millrace.flatfile.parse.FileLayout;
import io.millrace.flatfile.parse.FlatFileInput;
import io.millrace.flatfile.parse.ParseErrors;
import io.millrace.flatfile.parse.RecordParser;
import io.millrace.flatfile.parse.TotalRowIndex;
import io.millrace.flatfile.scan.BadRecordException;
import io.millrace.flatfile.scan.ChunkBuffer;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.scan.FlatFileLimits;
import io.millrace.flatfile.scan.QuoteException;
import io.millrace.flatfile.scan.SwarSearch;
import io.millrace.flatfile.scan.Utf8Validator;
import io.millrace.flatfile.settings.FileColumn;
import io.millrace.flatfile.settings.FlatFileConnection;
import io.millrace.flatfile.settings.TotalRows;
import io.millrace.toolkit.table.Totals;
import io.millrace.toolkit.value.ValueReader;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses chunks of a flat file into batches. It locates the fields of all rows of a batch first, and then converts one
 * column at a time, so that each loop handles one type. Each worker thread has its own.
 */
final class ChunkParser {
    private static final int MAX_BATCH_ROWS = 1024;
    private static final int MAX_BATCH_CELLS = 1 << 15;
    private static final int ABSENT = -1;

    private final ParseErrors errors;
    private final OnError onError;
    private final Runnable nullCounter;
    private final boolean keepEmptyRows;
    private final TotalRows totalRows;
    private final TotalRowIndex totals;
    private final Runnable onEmptyRow;
    private final Schema schema;
    private final RecordParser parser;
    private final List<FieldConverter> readers = new ArrayList<>();
    private final int[] fields;
    private final ColumnBuilder origins = new ColumnBuilder(DataType.LONG);
    private final ColumnBuilder fileNames = new ColumnBuilder(DataType.TEXT);
    private final int width;
    private final int batchRows;
    /** Row after row of {@code width} spans. Fields past the last overflow into the next row's place, to be checked. */
    private final long[] spans;
    /** The span of each row's whole record. */
    private final long[] extents;

    private final long[] firstLines;
    /** The first bad value of each row that has one. */
    private final TreeMap<Integer, BadRecordException> badValues = new TreeMap<>();
    /** The chunk as it was before doubled quotes were undone, if rejected rows need their text. */
    private final ChunkBuffer original = new ChunkBuffer();

    private byte[] data = {};
    private int end;
    private int malformedAt;
    private int rows;
    private int longestRecord;

    ChunkParser(
            FlatFileSourcePlan plan, FlatFileInput file, FileLayout layout, TotalRowIndex totals, Runnable onEmptyRow) {
        FlatFileConnection.Settings settings = file.settings();
        this.errors = new ParseErrors(file, layout.fieldNames());
        this.onError = plan.config().onError();
        this.nullCounter = plan.config().nullCounter();
        this.keepEmptyRows = settings.keepEmptyRows();
        this.totalRows = settings.totals();
        this.totals = totals;
        this.onEmptyRow = onEmptyRow;
        this.schema = plan.schema();
        this.parser = RecordParser.of(file, layout, errors);
        this.width = layout.columns().size();
        this.batchRows = Math.max(1, Math.min(MAX_BATCH_ROWS, MAX_BATCH_CELLS / width));
        this.spans = new long[(batchRows + 1) * width + FlatFileLimits.MAX_COLUMNS];
        this.extents = new long[batchRows + 1];
        this.firstLines = new long[batchRows];
        this.fields = layout.fieldsOf(plan.columns());
        for (FileColumn column : plan.columns()) {
            boolean cuts = settings.cutDecimals() && column.type().kind() == DataType.Kind.DECIMAL;
            ValueReader values = plan.config()
                    .conventions()
                    .newReader(
                            readers.size(),
                            cuts ? RoundingMode.DOWN : RoundingMode.UNNECESSARY,
                            layout.dialect().separator());
            readers.add(new FieldConverter(column, values, settings.emptyFields(), nullCounter));
        }
        for (int row = 0; row < batchRows && schema.size() > fields.length; row++) {
            fileNames.setText(row, plan.settings().fileName().valueFor(file.path()));
        }
    }

    /** Emits the good rows and rejects the bad ones, in the order of the file. */
    void parse(ChunkBuffer chunk, Emitter emitter) {
        data = chunk.data;
        end = chunk.length;
        if (onError != OnError.FAIL) {
            original.reserve(end);
            System.arraycopy(data, 0, original.data, 0, end);
        }
        malformedAt = Utf8Validator.firstMalformed(data, 0, end);
        parser.reset(chunk);
        while (parser.position() < end) {
            BadRecordException bad;
            try {
                bad = splitRows();
            } catch (MillraceException refusal) {
                // One of the rows before it may be bad, and the earliest fault is the one reported.
                emitRows(emitter);
                throw refusal;
            }
            emitRows(emitter);
            if (bad != null) {
                reject(bad, extents[rows], emitter);
            }
        }
        if (chunk.failure != null) {
            throw chunk.failure;
        }
    }

    /**
     * Locates the fields of the next batch. Stops early at a bad record, whose extent is then stored after those of the
     * good rows.
     */
    private @Nullable BadRecordException splitRows() {
        rows = 0;
        longestRecord = 0;
        while (rows < batchRows && parser.position() < end) {
            int start = parser.position();
            long line = parser.line();
            RecordParser.RecordKind recordKind;
            try {
                recordKind = parser.next(spans, rows * width);
            } catch (BadRecordException e) {
                extents[rows] = Span.plain(start, parser.position());
                boolean unclosed = e instanceof QuoteException quote && quote.isUnclosed();
                return !unclosed && parser.position() > malformedAt
                        ? undecodable(start, line, BadRecordException.WHOLE_ROW)
                        : e;
            }
            extents[rows] = Span.plain(start, parser.position());
            if (parser.position() > malformedAt) {
                return undecodable(start, line, fieldAt(malformedAt));
            }
            if (recordKind == RecordParser.RecordKind.VALUES && mayBeTotal(line) && totals.isSkipped(line)) {
                continue;
            }
            if (recordKind == RecordParser.RecordKind.VALUES
                    || (recordKind == RecordParser.RecordKind.NULLS && keepEmptyRows)) {
                firstLines[rows++] = line;
                longestRecord = Math.max(longestRecord, parser.position() - start);
            } else if (recordKind == RecordParser.RecordKind.NULLS) {
                onEmptyRow.run();
            }
        }
        return null;
    }

    private boolean mayBeTotal(long line) {
        return totalRows == TotalRows.SKIP
                || (totalRows == TotalRows.REFUSE
                        && totals.mayBeLabelled(data, spans, rows * width)
                        && Totals.isLabelled(FieldText.row(line, data, spans, rows * width, width)));
    }

    private BadRecordException undecodable(int start, long line, int field) {
        long malformedLine =
                line + SwarSearch.countLines(onError == OnError.FAIL ? data : original.data, start, malformedAt);
        malformedAt = Utf8Validator.firstMalformed(data, parser.position(), end);
        return errors.notInEncoding(malformedLine, field);
    }

    private int fieldAt(int position) {
        int field = width - 1;
        while (field > 0
                && (Span.isNull(spans[rows * width + field]) || Span.start(spans[rows * width + field]) > position)) {
            field--;
        }
        return field;
    }

    private void emitRows(Emitter emitter) {
        if (rows == 0) {
            return;
        }
        Batch batch = readColumns();
        int next = 0;
        for (Map.Entry<Integer, BadRecordException> bad : badValues.entrySet()) {
            emitRange(batch, next, bad.getKey(), emitter);
            reject(bad.getValue(), extents[bad.getKey()], emitter);
            next = bad.getKey() + 1;
        }
        emitRange(batch, next, rows, emitter);
    }

    private static void emitRange(Batch batch, int from, int to, Emitter emitter) {
        if (to - from == batch.size()) {
            emitter.emit(batch);
        } else if (from < to) {
            emitter.emit(batch.select(IntStream.range(from, to).toArray(), to - from));
        }
    }

    private Batch readColumns() {
        badValues.clear();
        ColumnArrays.setLongs(origins, 0, rows, firstLines);
        Column lines = origins.build(rows);
        LazySlices texts = new LazySlices(data, spans, width, rows, longestRecord);
        List<Column> columns = new ArrayList<>(schema.size());
        for (int i = 0; i < fields.length; i++) {
            int field = fields[i];
            if (field != ABSENT && readers.get(i).isPlainText()) {
                columns.add(readers.get(i).buildLazily(texts, field));
                continue;
            }
            if (field != ABSENT) {
                readers.get(i).read(data, spans, field, width, rows, (reason, row) -> {
                    if (onError == OnError.IGNORE) {
                        nullCounter.run();
                    } else {
                        badValues.putIfAbsent(row, new BadRecordException(lines.getLong(row), field, reason));
                    }
                });
            }
            columns.add(readers.get(i).build(rows));
        }
        if (schema.size() > fields.length) {
            columns.add(fileNames.build(rows));
        }
        return new Batch(schema, columns, rows).withOrigins(lines);
    }

    private void reject(BadRecordException bad, long extent, Emitter emitter) {
        if (onError == OnError.FAIL || (bad instanceof QuoteException quote && quote.isUnclosed())) {
            throw errors.failure(bad);
        }
        int start = Span.start(extent);
        int stop = Span.end(extent);
        while (stop > start && SwarSearch.isLineEnd(original.data[stop - 1])) {
            stop--;
        }
        emitter.rejectRecord(
                bad.line(), FieldText.of(original.data, Span.plain(start, stop)), errors.column(bad), bad.reason());
    }
}

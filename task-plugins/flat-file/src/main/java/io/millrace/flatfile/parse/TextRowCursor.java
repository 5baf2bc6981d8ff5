package io.millrace.flatfile.parse;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Span;
import io.millrace.flatfile.scan.BadRecordException;
import io.millrace.flatfile.scan.ChunkBuffer;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.scan.FlatFileLimits;
import io.millrace.flatfile.scan.QuoteException;
import io.millrace.flatfile.scan.Utf8Validator;
import io.millrace.toolkit.table.TableRow;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a flat file's rows sequentially as text, on one thread. The preview and the scans for totals and decimal marks
 * use it.
 */
public final class TextRowCursor implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 15;

    private final Utf8Input input;
    private final ParseErrors errors;
    private final ChunkSplitter splitter;
    private final RecordParser parser;
    private final boolean keepEmptyRows;
    private final Consumer<MillraceException> onBadRow;
    private final ChunkBuffer chunk = new ChunkBuffer();
    private final int width;
    private final long[] spans;
    private int malformedAt;
    private long line;

    public TextRowCursor(FlatFileInput file, FileLayout layout, Consumer<MillraceException> onBadRow) {
        this.errors = new ParseErrors(file, layout.fieldNames());
        this.parser = RecordParser.of(file, layout, errors);
        this.keepEmptyRows = file.settings().keepEmptyRows();
        this.onBadRow = onBadRow;
        this.width = layout.columns().size();
        this.spans = new long[width + FlatFileLimits.MAX_COLUMNS];
        this.input = Utf8Input.of(file);
        this.splitter = new ChunkSplitter(input, layout, errors, CHUNK_BYTES);
    }

    /** Moves to the next good row, or returns false at the end. */
    public boolean next() {
        while (parser.position() < chunk.length || nextChunk()) {
            line = parser.line();
            BadRecordException bad = null;
            RecordParser.RecordKind recordKind = RecordParser.RecordKind.BLANK_LINE;
            try {
                recordKind = parser.next(spans, 0);
            } catch (BadRecordException e) {
                bad = e;
            }
            if (parser.position() > malformedAt) {
                malformedAt = Utf8Validator.firstMalformed(chunk.data, parser.position(), chunk.length);
                bad = errors.notInEncoding(line, BadRecordException.WHOLE_ROW);
            }
            if (bad instanceof QuoteException quote && quote.isUnclosed()) {
                throw errors.failure(bad);
            } else if (bad != null) {
                onBadRow.accept(errors.failure(bad));
            } else if (recordKind == RecordParser.RecordKind.VALUES
                    || (recordKind == RecordParser.RecordKind.NULLS && keepEmptyRows)) {
                return true;
            }
        }
        return false;
    }

    private boolean nextChunk() {
        if (!splitter.next(chunk)) {
            return false;
        }
        if (chunk.failure != null) {
            throw chunk.failure;
        }
        parser.reset(chunk);
        malformedAt = Utf8Validator.firstMalformed(chunk.data, 0, chunk.length);
        return true;
    }

    public long line() {
        return line;
    }

    /** Returns a field of the row, or null if it is empty or its position is -1. */
    public @Nullable String text(int field) {
        return field < 0 || Span.isNull(spans[field]) ? null : FieldText.of(chunk.data, spans[field]);
    }

    public TableRow row() {
        return FieldText.row(line, chunk.data, spans, 0, width);
    }

    @Override
    public void close() {
        input.close();
    }
}

package io.millrace.flatfile.parse;

import io.millrace.api.data.LargeAllocations;
import io.millrace.flatfile.scan.ChunkBuffer;
import io.millrace.flatfile.scan.FlatFileLimits;
import io.millrace.flatfile.scan.RecordBoundaryScanner;
import io.millrace.flatfile.scan.RowDelimiter;

/**
 * Reads a flat file sequentially and splits it into chunks of complete records, which workers can then parse in
 * parallel. Only one thread may use it at a time.
 */
public final class ChunkSplitter {
    private static final byte CTRL_Z = 0x1A;

    private final Utf8Input input;
    private final ParseErrors errors;
    private final RecordBoundaryScanner scan;
    private final RowDelimiter rowDelimiter;
    private final int chunkBytes;
    private final ChunkBuffer leftover = new ChunkBuffer();
    private int bytesToSkip;
    private long line;
    private boolean finished;

    public ChunkSplitter(Utf8Input input, FileLayout layout, ParseErrors errors, int chunkBytes) {
        this.input = input;
        this.errors = errors;
        this.scan = new RecordBoundaryScanner(layout.dialect());
        this.rowDelimiter = layout.dialect().rowDelimiter();
        this.chunkBytes = Math.max(1, Math.min(chunkBytes, FlatFileLimits.MAX_RECORD_BYTES));
        this.bytesToSkip = layout.rowsOffset();
        this.line = layout.rowsLine();
    }

    /** Fills the chunk, or returns false at the end of the file. */
    public boolean next(ChunkBuffer chunk) {
        if (finished) {
            return false;
        }
        int filled = leftover.length;
        int wanted = Math.min(filled + chunkBytes, FlatFileLimits.MAX_RECORD_BYTES);
        chunk.reserve(Math.max(wanted, bytesToSkip));
        input.fill(chunk.data, 0, bytesToSkip);
        bytesToSkip = 0;
        System.arraycopy(leftover.data, 0, chunk.data, 0, filled);
        chunk.firstLine = line;
        while (true) {
            filled = input.fill(chunk.data, filled, wanted);
            if (filled < wanted) {
                finished = true;
                chunk.length = endLastLine(chunk.data, filled, rowDelimiter);
                return chunk.length > 0;
            }
            scan.scan(chunk.data, filled);
            if (scan.boundary() > 0) {
                cut(chunk, filled);
                return true;
            }
            if (wanted == FlatFileLimits.MAX_RECORD_BYTES) {
                finished = true;
                chunk.length = 0;
                int open = scan.linesBeforeOpenQuote();
                chunk.failure = open < 0 ? errors.recordTooLong(line) : errors.quoteOpenPastLimit(line + open);
                return true;
            }
            LargeAllocations.beforeValue(filled);
            wanted = Math.min(2 * wanted, FlatFileLimits.MAX_RECORD_BYTES);
            chunk.reserve(wanted);
        }
    }

    private void cut(ChunkBuffer chunk, int filled) {
        chunk.length = scan.boundary();
        line += scan.linesBeforeBoundary();
        leftover.length = filled - chunk.length;
        leftover.reserve(leftover.length);
        System.arraycopy(chunk.data, chunk.length, leftover.data, 0, leftover.length);
    }

    /** Drops the end-of-file marks that DOS programs write, adds a missing line end, and returns the new length. */
    public static int endLastLine(byte[] data, int length, RowDelimiter delimiter) {
        int end = length;
        while (end > 0 && data[end - 1] == CTRL_Z) {
            end--;
        }
        return delimiter.terminate(data, end);
    }
}

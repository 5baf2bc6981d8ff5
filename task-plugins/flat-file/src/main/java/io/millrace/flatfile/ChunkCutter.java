package io.millrace.flatfile;

/** Cuts the rows of a file into chunks of whole records. For one thread at a time. */
final class ChunkCutter {
    private static final byte CTRL_Z = 0x1A;

    private final Utf8Input input;
    private final Faults faults;
    private final BoundaryScan scan;
    private final int chunkBytes;
    private final Chunk leftover = new Chunk();
    private int bytesToSkip;
    private long line;
    private boolean finished;

    ChunkCutter(Utf8Input input, Layout layout, Faults faults, int chunkBytes) {
        this.input = input;
        this.faults = faults;
        this.scan = new BoundaryScan(layout.dialect());
        this.chunkBytes = Math.max(1, Math.min(chunkBytes, Limits.RECORD_BYTES));
        this.bytesToSkip = layout.rowsOffset();
        this.line = layout.rowsLine();
    }

    /** Fills the chunk, or returns false at the end of the file. */
    boolean next(Chunk chunk) {
        if (finished) {
            return false;
        }
        int filled = leftover.length;
        int wanted = Math.min(filled + chunkBytes, Limits.RECORD_BYTES);
        chunk.reserve(Math.max(wanted, bytesToSkip));
        input.fill(chunk.data, 0, bytesToSkip);
        bytesToSkip = 0;
        System.arraycopy(leftover.data, 0, chunk.data, 0, filled);
        chunk.firstLine = line;
        while (true) {
            filled = input.fill(chunk.data, filled, wanted);
            if (filled < wanted) {
                finished = true;
                chunk.length = endLastLine(chunk.data, filled);
                return chunk.length > 0;
            }
            scan.scan(chunk.data, filled);
            if (scan.boundary() > 0) {
                cut(chunk, filled);
                return true;
            }
            if (wanted == Limits.RECORD_BYTES) {
                finished = true;
                chunk.length = 0;
                int open = scan.linesBeforeOpenQuote();
                chunk.failure = open < 0 ? faults.recordTooLong(line) : faults.quoteOpenPastLimit(line + open);
                return true;
            }
            wanted = Math.min(2 * wanted, Limits.RECORD_BYTES);
            chunk.reserve(wanted);
        }
    }

    private void cut(Chunk chunk, int filled) {
        chunk.length = scan.boundary();
        line += scan.linesBeforeBoundary();
        leftover.length = filled - chunk.length;
        leftover.reserve(leftover.length);
        System.arraycopy(chunk.data, chunk.length, leftover.data, 0, leftover.length);
    }

    /** Drops the end-of-file marks that DOS programs write, adds a missing line end, and returns the new length. */
    static int endLastLine(byte[] data, int length) {
        int end = length;
        while (end > 0 && data[end - 1] == CTRL_Z) {
            end--;
        }
        if (end > 0 && !Words.isLineEnd(data[end - 1])) {
            data[end++] = '\n';
        }
        return end;
    }
}

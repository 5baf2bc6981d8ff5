package io.millrace.script.rows;

import io.millrace.api.MillraceException;

/** The row that some {@link Cell}s stand on. */
final class Cursor {
    static final int NO_ROW = -1;

    private final String whenOffRow;
    private int row = NO_ROW;
    private long bytes;

    Cursor(String whenOffRow) {
        this.whenOffRow = whenOffRow;
    }

    void moveTo(int position) {
        row = position;
    }

    int row() {
        if (row == NO_ROW) {
            throw new MillraceException(whenOffRow);
        }
        return row;
    }

    /** Notes about how much text has been written. */
    void wrote(int length) {
        bytes += length;
    }

    long bytesWritten() {
        return bytes;
    }

    void reset() {
        row = NO_ROW;
        bytes = 0;
    }
}

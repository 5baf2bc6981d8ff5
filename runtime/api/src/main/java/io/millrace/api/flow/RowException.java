package io.millrace.api.flow;

import io.millrace.api.MillraceException;
import org.jspecify.annotations.Nullable;

/**
 * One row of the batch in hand is bad. Millrace adds the row's file and line, and does what the user chose {@linkplain OnError
 * for bad rows}. If the flow goes on, it hands over the rows after that one.
 *
 * <p>A row-wise worker or an encoder throws before it has emitted anything for the batch, and is handed the rows before the bad
 * one again. A worker that keeps state, and a collector, are not: they deal with those rows first, and then throw.
 */
public final class RowException extends MillraceException {
    private final int row;
    private final String column;

    /** Takes the row's position in the batch, and sentences that name the column and the value. */
    public RowException(int row, String message) {
        this(row, "", message, null);
    }

    /** As {@link #RowException(int, String)}, keeping the cause. */
    public RowException(int row, String message, @Nullable Throwable cause) {
        this(row, "", message, cause);
    }

    /** As {@link #RowException(int, String, Throwable)}, with the column at fault for the error output. */
    public RowException(int row, String column, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.row = row;
        this.column = column;
    }

    /** Returns the row's position in the batch. */
    public int row() {
        return row;
    }

    /** Returns the name of the column at fault, or "" for the row as a whole. */
    public String column() {
        return column;
    }
}

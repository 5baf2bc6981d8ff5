package io.millrace.api.flow;

import io.millrace.api.MillraceException;
import org.jspecify.annotations.Nullable;

/**
 * One row of the batch in hand is bad. Throw it before emitting anything for that batch: Millrace adds the row's file
 * and line, and hands a row-wise worker the rows before it again, to find the earliest bad row of the whole flow. A worker
 * that keeps state is not handed them again, so it emits their results itself before it throws.
 */
public final class RowException extends MillraceException {
    private final int row;

    /** Takes the row's position in the batch, and sentences that name the column and the value. */
    public RowException(int row, String message) {
        this(row, message, null);
    }

    /** As {@link #RowException(int, String)}, keeping the cause. */
    public RowException(int row, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.row = row;
    }

    /** Returns the row's position in the batch. */
    public int row() {
        return row;
    }
}

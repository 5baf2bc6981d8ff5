package io.millrace.api.flow;

import io.millrace.api.data.Batch;

/** Takes a worker's results. When a call returns, the rows have gone through and their buffers can be reused. */
public interface Emitter {
    /** Sends rows to the output at a position of the plan's list. */
    void emit(int output, Batch batch);

    /** Sends rows to the first output. */
    default void emit(Batch batch) {
        emit(0, batch);
    }

    /**
     * For a source: hands in a record that is no good row, after emitting the rows before it. Unless the user has chosen to
     * {@linkplain OnError redirect or ignore} it, this throws, with the record's place before the reason.
     *
     * @param origin its number, as in {@link Batch#withOrigins}
     * @param raw its text as it was read
     * @param column the name of the one at fault, or ""
     */
    void rejectRecord(long origin, String raw, String column, String reason);

    /**
     * As {@link #rejectRecord}, for a gatherer or an ordered worker and a row of its first input, which need not be in the batch
     * in hand. A row-wise worker throws a {@link RowException} instead.
     */
    void rejectRow(Batch batch, int row, String column, String reason);
}

package io.millrace.api.flow;

import io.millrace.api.data.Batch;

/** Takes a worker's results. When a call returns, the rows have gone through and their buffers can be reused. */
@FunctionalInterface
public interface Emitter {
    /** Sends rows to the output at a position of the plan's list. */
    void emit(int output, Batch batch);

    /** Sends rows to the first output. */
    default void emit(Batch batch) {
        emit(0, batch);
    }
}

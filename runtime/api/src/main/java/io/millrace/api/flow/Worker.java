package io.millrace.api.flow;

import io.millrace.api.data.Batch;

/** Does a transformation's work. Never called by two threads at once, so it can reuse its buffers. */
@FunctionalInterface
public interface Worker {
    /**
     * Handles a batch, which is never empty, and emits any number.
     *
     * @throws RowException for a bad row
     */
    void process(Batch batch, Emitter emitter);

    /** Emits what has been held back. Called once after the last batch, unless the shape is row-wise. */
    default void finish(Emitter emitter) {}
}

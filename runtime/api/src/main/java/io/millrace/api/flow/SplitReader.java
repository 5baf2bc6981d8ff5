package io.millrace.api.flow;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalDouble;

/**
 * An open {@link Split}, which workers take a chunk at a time. Chunks are taken in turn and turned into rows on all
 * cores at once; Millrace restores their order.
 */
public interface SplitReader extends Closeable {
    /** Returns the buffers and parser for one thread. */
    ChunkWorker newWorker();

    /** Returns the share taken so far, from 0 to 1, if it is known. Called from any thread. */
    default OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    /** Words a row's {@linkplain io.millrace.api.data.Batch#withOrigins origin}, as in "orders.csv, line 12". */
    default String locate(long origin) {
        return "row " + origin;
    }

    /** One thread's share of the reading. */
    interface ChunkWorker {
        /**
         * Takes the next chunk into this worker's buffers, or returns false at the end. Only one worker of a reader is in
         * this method at a time, so it may use the reader's state, and should do as little as it can.
         */
        boolean takeChunk() throws IOException;

        /**
         * Emits the rows of the chunk just taken, while other workers do the same. At a bad row, emit the rows before it and then
         * {@linkplain Emitter#rejectRecord reject} it; where no row could follow, throw a {@link
         * io.millrace.api.MillraceException} that names the place.
         */
        void emitChunk(Emitter emitter) throws IOException;
    }
}

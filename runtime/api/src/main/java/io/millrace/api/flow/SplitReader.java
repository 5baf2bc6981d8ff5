package io.millrace.api.flow;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalDouble;

/**
 * Reads an open {@link Split} one chunk at a time. Workers take chunks in turn and parse them into rows in parallel;
 * Millrace restores the row order.
 */
public interface SplitReader extends Closeable {
    /** Creates the worker for one thread, with its own buffers and parser. */
    ChunkWorker newWorker();

    /** Returns the fraction read so far, from 0 to 1, if it is known. Called from any thread. */
    default OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    /**
     * Describes a row's {@linkplain io.millrace.api.data.Batch#withOrigins origin} for a message, as in "orders.csv,
     * line 12".
     */
    default String locate(long origin) {
        return "row " + origin;
    }

    /**
     * Returns whether Millrace may close this reader before its end, and skip the source's later splits, once no
     * component needs more rows. Return false if there is work at the end that {@link #endEarly} cannot do.
     */
    default boolean mayEndEarly() {
        return false;
    }

    /**
     * Called before {@link #close} if no more rows are needed, when all workers have stopped. Do here the checks that
     * cover the rows already emitted, such as that of a checksum, and throw if one fails. Workers may have taken further
     * chunks, and whatever they threw for those has been ignored.
     *
     * @param neededChunks the number of chunks from which rows were used
     */
    default void endEarly(long neededChunks) throws IOException {}

    /** Reads and parses chunks on one thread. */
    interface ChunkWorker {
        /**
         * Reads the next chunk into this worker's buffers, or returns false at the end. Only one worker of a reader
         * runs this method at a time, so it may use the reader's state, and should do as little as possible.
         */
        boolean takeChunk() throws IOException;

        /**
         * Parses the chunk just taken and emits its rows, in parallel with other workers. At a bad row, emit the rows
         * before it and then {@linkplain Emitter#rejectRecord reject} it. If reading cannot continue, throw a
         * {@link io.millrace.api.MillraceException} that names the location.
         */
        void emitChunk(Emitter emitter) throws IOException;
    }
}

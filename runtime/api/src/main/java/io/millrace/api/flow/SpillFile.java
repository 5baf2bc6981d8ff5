package io.millrace.api.flow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;

/**
 * A temporary file, which is gone when it is closed, when the flow ends, or when the process dies. Thread-safe. A failure, such
 * as a full disk, is a {@link io.millrace.api.MillraceException} that says what to do.
 */
public interface SpillFile extends AutoCloseable {
    /** Adds bytes at the end, and returns the position of the first. */
    long append(byte[] bytes, int offset, int length);

    /** Reads exactly that many bytes from a position. */
    void read(long position, byte[] into, int offset, int length);

    /** Adds a batch with its origins, and returns the position to read it from. */
    long append(Batch batch);

    /** Reads a batch, into buffers of its own. */
    Batch read(long position, Schema schema);

    @Override
    void close();
}

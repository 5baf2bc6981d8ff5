package io.millrace.core.dataflow.memory;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBytes;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.SpillFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A spill file in the temporary folder, for rows that do not fit in memory. It is opened with delete-on-close, so it
 * disappears however the process ends.
 */
public final class TemporarySpillFile implements SpillFile {
    private final Path folder = folder();
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();
    private final Consumer<TemporarySpillFile> onClose;

    TemporarySpillFile(Consumer<TemporarySpillFile> onClose) {
        this.onClose = onClose;
        try {
            this.channel =
                    FileChannel.open(Files.createTempFile(folder, "millrace-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public static Path folder() {
        String chosen = System.getenv("MILLRACE_TEMP");
        return Path.of(chosen == null || chosen.isBlank() ? System.getProperty("java.io.tmpdir") : chosen);
    }

    long size() {
        return size.get();
    }

    @Override
    public long append(byte[] bytes, int offset, int length) {
        long position = size.getAndAdd(length);
        write(position, bytes, offset, length);
        return position;
    }

    private void write(long position, byte[] bytes, int offset, int length) {
        try {
            for (int done = 0; done < length; ) {
                done += channel.write(
                        ByteBuffer.wrap(
                                bytes, offset + done, Math.min(LargeAllocations.MAX_TRANSFER_BYTES, length - done)),
                        position + done);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        try {
            for (int done = 0; done < length; ) {
                int read = channel.read(
                        ByteBuffer.wrap(
                                into, offset + done, Math.min(LargeAllocations.MAX_TRANSFER_BYTES, length - done)),
                        position + done);
                if (read < 0) {
                    throw new EOFException("it is shorter than what was written");
                }
                done += read;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public long append(Batch batch) {
        byte[] bytes = BatchBytes.write(batch);
        long position = size.getAndAdd(Integer.BYTES + (long) bytes.length);
        write(position, ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array(), 0, Integer.BYTES);
        write(position + Integer.BYTES, bytes, 0, bytes.length);
        return position;
    }

    @Override
    public Batch read(long position, Schema schema) {
        byte[] length = new byte[Integer.BYTES];
        read(position, length, 0, length.length);
        byte[] bytes = new byte[ByteBuffer.wrap(length).getInt()];
        read(position + length.length, bytes, 0, bytes.length);
        return BatchBytes.read(bytes, schema);
    }

    private MillraceException failure(IOException cause) {
        return new MillraceException(
                MillraceException.cannot("keep rows in a temporary file in", folder, cause)
                                .getMessage()
                        + " Make room there, name another folder in MILLRACE_TEMP, or give the run more with --memory.",
                cause);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException ignored) {
            // The content is no longer needed.
        }
        onClose.accept(this);
    }
}

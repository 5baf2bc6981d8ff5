package io.millrace.web.record;

import io.millrace.api.MillraceException;
import io.millrace.toolkit.file.FileContent;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A JSON or XML input that can be opened any number of times: a file, or a stored page of a REST response.
 *
 * @param name the document's name in messages
 */
public record SourceDocument(String name, long size, Bytes bytes) {
    /** Opens the content. */
    @FunctionalInterface
    public interface Bytes {
        InputStream open() throws IOException;
    }

    static SourceDocument of(Path file, String name) {
        try {
            return new SourceDocument(name, Files.size(file), () -> FileContent.open(file));
        } catch (IOException e) {
            throw MillraceException.cannot("read", file, e);
        }
    }

    /** Opens a stream that ends on Stop, however long a parser takes to find its next record. */
    public Input open() throws IOException {
        return new Input(bytes.open(), size);
    }

    public MillraceException unreadable(IOException cause) {
        return MillraceException.cannot("read", Path.of(name), cause);
    }

    /** The content, with a count of what has been read. */
    public static final class Input extends FilterInputStream {
        private final AtomicLong position = new AtomicLong();

        private final long size;

        private Input(InputStream in, long size) {
            super(in);
            this.size = size;
        }

        void verifyChecksum() {
            if (in instanceof FileContent file) {
                file.verifyChecksum();
            }
        }

        double progress() {
            return in instanceof FileContent file
                    ? file.progress()
                    : Math.min(1, position.get() / (double) Math.max(1, size));
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            int count = in.read(into, offset, length);
            position.addAndGet(Math.max(0, count));
            return count;
        }
    }
}

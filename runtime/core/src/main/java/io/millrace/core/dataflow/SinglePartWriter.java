package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.PartFiles;
import io.millrace.api.flow.WriterContext;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongFunction;

/**
 * Writes a destination whose output is a folder of part files, as Spark makes them, in a local run. The folder gets a
 * single part.
 */
final class SinglePartWriter<P> implements DestinationPlan.Writer<P> {
    private final Path folder;
    private final OutputStream stream;
    private final DestinationPlan.Writer<P> writer;

    private SinglePartWriter(PartFiles<P> parts, WriterContext context) throws IOException {
        this.folder = parts.folder().path();
        this.stream = new SmallWrites(
                Files.newOutputStream(context.stageFolder(parts.folder()).resolve(parts.name(0))));
        try {
            this.writer = parts.open(stream, context);
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    /** Writes at most {@link LargeAllocations#MAX_TRANSFER_BYTES} at once. */
    private static final class SmallWrites extends FilterOutputStream {
        SmallWrites(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; done += LargeAllocations.MAX_TRANSFER_BYTES) {
                out.write(bytes, offset + done, Math.min(LargeAllocations.MAX_TRANSFER_BYTES, length - done));
            }
        }
    }

    /** Opens a destination's writer, whether it writes parts or not. */
    static <P> DestinationPlan.Writer<P> openWriter(DestinationPlan<P> plan, WriterContext context) throws IOException {
        PartFiles<P> parts = plan.partFiles().orElse(null);
        return parts == null ? plan.open(context) : new SinglePartWriter<>(parts, context);
    }

    @Override
    public void write(P piece) {
        write(piece, origin -> "");
    }

    @Override
    public void write(P piece, LongFunction<String> places) {
        try {
            writer.write(piece, places);
        } catch (IOException e) {
            throw MillraceException.cannot("write", folder, e);
        }
    }

    @Override
    public void prepare() {
        try (stream) {
            writer.prepare();
        } catch (IOException e) {
            throw MillraceException.cannot("write", folder, e);
        }
    }

    @Override
    public void close() throws IOException {
        try (stream) {
            writer.close();
        }
    }
}

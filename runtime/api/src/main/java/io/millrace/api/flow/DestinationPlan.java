package io.millrace.api.flow;

import io.millrace.api.data.Batch;
import java.io.IOException;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * A destination with its settings and columns settled. Encoders turn batches into pieces on all cores; one writer gets
 * the pieces in the order of the rows.
 *
 * @param <P> a piece: plain data that outlives its batch, such as bytes or a {@link Batch#copy}
 */
public interface DestinationPlan<P> {
    /** Returns an encoder for one thread. */
    Encoder<P> newEncoder(FlowContext context);

    /**
     * Returns whether the encoders keep state or have effects. They then get every batch once, in order and one at a time, as
     * an {@linkplain TransformationPlan.Shape#ORDERED ordered} worker does.
     */
    default boolean isOrdered() {
        return false;
    }

    /** Opens the target, once, before any row moves. Nothing may be visible to others before the commit. */
    Writer<P> open(WriterContext context) throws IOException;

    /** Returns how pieces travel, which lets a cluster's machines encode. Without it, the process with the writer does. */
    default Optional<PieceCodec<P>> pieceCodec() {
        return Optional.empty();
    }

    /** Returns how to write a folder of parts, if the settings ask for one. Then {@link #open} is not called. */
    default Optional<PartFiles<P>> partFiles() {
        return Optional.empty();
    }

    /** Returns the form of the file, for a destination that writes Parquet. */
    default Optional<ParquetOutput> parquet() {
        return Optional.empty();
    }

    /** The part of writing that can be done in parallel. */
    @FunctionalInterface
    interface Encoder<P> {
        /**
         * Encodes a batch, which is never empty. Unless the plan is ordered, it must have no other effect.
         *
         * @throws RowException for a bad row
         */
        P encode(Batch batch);
    }

    /**
     * The part of writing that is done in order, by one thread at a time. When all rows are written, every writer of the
     * data flow prepares, then the databases and every writer commit, and last the staged files replace their targets.
     */
    @FunctionalInterface
    interface Writer<P> extends AutoCloseable {
        /** Writes the next piece. */
        void write(P piece) throws IOException;

        /**
         * As {@link #write(Object)}, for a writer that may learn only now or later that a row is bad, and must name it.
         *
         * @param places words the {@linkplain Batch#origin origins} of this piece's rows until the flow ends, or gives ""
         */
        default void write(P piece, LongFunction<String> places) throws IOException {
            write(piece);
        }

        /** Does all that is left and can fail, short of making the rows visible. */
        default void prepare() throws IOException {}

        /**
         * Returns, once it has prepared, whether committing the same rows a second time would change nothing, as with an upsert. A
         * retry or resume then writes them again if it cannot tell whether they were committed.
         */
        default boolean isRepeatable() {
            return false;
        }

        /** Makes the rows visible. A writer of {@linkplain WriterContext#stage staged files} or of a database has nothing to do. */
        default void commit() throws IOException {}

        /** Releases resources and undoes whatever was not committed. Always called. */
        @Override
        default void close() throws IOException {}
    }
}

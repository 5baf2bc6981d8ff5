package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.RowException;
import io.millrace.core.model.StepPath;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The state of one chunk of a split while it moves through a data flow: its position, the writes that wait for its
 * turn, and its earliest failure.
 */
final class ChunkState {
    private static final int BITS_FOR_BATCHES = 30;

    private final long sequence;
    private final List<PendingWrite> pendingWrites = new ArrayList<>();
    private LongFunction<String> locator;
    private long split;
    private long pendingBytes;
    private int failures;
    private boolean isLast;
    private long nextOrder;
    private long nextSyntheticOrigin;
    private @Nullable Failure failure;

    private record PendingWrite(Runnable action, boolean evenOnFailure) {}

    private record Failure(StepPath source, MillraceException cause, OptionalLong origin) {}

    /**
     * Starts a chunk.
     *
     * @param split the number of its split among those of the flow
     * @param sequence its place in its split
     * @param number its place among all chunks of the flow
     * @param locator turns a row's origin into a location for messages, or into "" if there is none
     */
    ChunkState(long split, long sequence, long number, LongFunction<String> locator) {
        this.split = split;
        this.sequence = sequence;
        this.nextSyntheticOrigin = Long.MIN_VALUE + (sequence << Integer.SIZE);
        this.nextOrder = number << BITS_FOR_BATCHES;
        this.locator = locator;
    }

    /** Returns a synthetic origin that orders a row within its split. It is negative, so it has no location. */
    long nextSyntheticOrigin() {
        return nextSyntheticOrigin++;
    }

    long split() {
        return split;
    }

    /** Sets the split number, for rows that another process has read. */
    void setSplit(long theirSplit) {
        split = theirSplit;
    }

    long sequence() {
        return sequence;
    }

    /** Returns a number for a batch that is greater than those of all batches before it, in this chunk or an older one. */
    long nextOrder() {
        return nextOrder++;
    }

    LongFunction<String> locator() {
        return locator;
    }

    /** Sets the locator, for rows that were read earlier from another split. */
    void setLocator(LongFunction<String> theirLocator) {
        locator = theirLocator;
    }

    /** Returns the location of a row for a message, such as its file and line, or "". */
    String locationOf(OptionalLong origin) {
        return origin.orElse(-1) >= 0 ? locator.apply(origin.getAsLong()) : "";
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Notes that no row after those so far is needed, so that what goes wrong with such a row does not count. */
    void markLast() {
        isLast = true;
    }

    boolean isLast() {
        return isLast;
    }

    /** Processes rows that precede any failure so far, and the chunk's {@linkplain #markLast end}. */
    void runForEarlierRows(Runnable processing) {
        Failure later = failure;
        boolean wasLast = isLast;
        failure = null;
        isLast = false;
        try {
            processing.run();
        } finally {
            if (later != null && !isLast) {
                keepEarliest(later);
            }
            isLast |= wasLast;
        }
    }

    /** Returns how many failures have been reported, including those that were not kept. */
    int failures() {
        return failures;
    }

    /** Holds a write of about that many bytes until the chunk's turn, and returns how many writes are now waiting. */
    int defer(Runnable write, long bytes, boolean evenOnFailure) {
        if (failure == null || evenOnFailure) {
            pendingWrites.add(new PendingWrite(write, evenOnFailure));
            pendingBytes += bytes;
        }
        return pendingWrites.size();
    }

    long pendingBytes() {
        return pendingBytes;
    }

    /**
     * Records a failure, keeping that of the earliest row. Rows before a bad one are processed first, so without
     * origins the first failure wins.
     */
    void fail(StepPath source, MillraceException cause, OptionalLong origin) {
        failures++;
        if (!isLast) {
            keepEarliest(
                    new Failure(cause instanceof FlowFailureException named ? named.source() : source, cause, origin));
        }
    }

    private void keepEarliest(Failure next) {
        Failure known = failure;
        if (known == null
                || (next.cause() instanceof RowException
                        && known.cause() instanceof RowException
                        && next.origin().isPresent()
                        && known.origin().isPresent()
                        && next.origin().getAsLong() < known.origin().getAsLong())) {
            failure = next;
        }
    }

    /**
     * Performs the pending writes, then throws the chunk's failure if it has one. Call only once all older chunks are
     * written.
     */
    void flush() {
        List<PendingWrite> due = List.copyOf(pendingWrites);
        pendingWrites.clear();
        pendingBytes = 0;
        due.stream()
                .filter(pendingWrite -> failure == null || pendingWrite.evenOnFailure())
                .forEach(pendingWrite -> pendingWrite.action().run());
        if (failure != null) {
            String place = locationOf(failure.origin());
            throw new FlowFailureException(
                    failure.source(),
                    (place.isEmpty() ? "" : place + ": ") + failure.cause().getMessage(),
                    failure.cause(),
                    new FlowFailureException.FailurePosition(
                            split, failure.origin().orElse(FlowFailureException.FailurePosition.NO_ROW)));
        }
    }
}

package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.RowException;
import io.millrace.core.model.StepPath;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One chunk's way through the flow: the pieces that it has yet to write, or its earliest failure. */
final class Chunk {
    private final long sequence;
    private final LongFunction<String> locator;
    private final List<Runnable> writes = new ArrayList<>();
    private @Nullable Failure failure;

    private record Failure(StepPath source, MillraceException cause, OptionalLong origin) {}

    /** Takes what words a row's origin, or gives "" where that cannot be done. */
    Chunk(long sequence, LongFunction<String> locator) {
        this.sequence = sequence;
        this.locator = locator;
    }

    /** Returns an origin that orders a row within its batch and, being negative, names no place. */
    static long placelessOrigin(int row) {
        return Long.MIN_VALUE + row;
    }

    long sequence() {
        return sequence;
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Returns how many writes are now waiting. */
    int defer(Runnable write) {
        writes.add(write);
        return writes.size();
    }

    /**
     * Keeps the failure of the earliest row. Where rows have no origin the later report wins, since it comes from a second
     * try on the rows before the first.
     */
    void fail(StepPath source, MillraceException cause, OptionalLong origin) {
        Failure known = failure;
        boolean earlier = known == null
                || (cause instanceof RowException
                        && known.cause() instanceof RowException
                        && (origin.isEmpty()
                                || known.origin().isEmpty()
                                || origin.getAsLong() < known.origin().getAsLong()));
        if (earlier) {
            failure = new Failure(cause instanceof FlowFailure named ? named.source() : source, cause, origin);
        }
    }

    /** Does the waiting writes, or throws the failure. Only for a chunk whose turn it is. */
    void flush() {
        if (failure != null) {
            String place = failure.origin().orElse(-1) >= 0
                    ? locator.apply(failure.origin().getAsLong())
                    : "";
            throw new FlowFailure(
                    failure.source(),
                    (place.isEmpty() ? "" : place + ": ") + failure.cause().getMessage(),
                    failure.cause());
        }
        writes.forEach(Runnable::run);
        writes.clear();
    }
}

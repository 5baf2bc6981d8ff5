package io.millrace.web.http;

import io.millrace.api.Cancellation;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits in short turns, so that Stop is noticed. */
final class Waiting {
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private Waiting() {}

    /** Waits at most so long for something. */
    @FunctionalInterface
    interface Poll<T> {
        @Nullable
        T await(long nanos) throws InterruptedException;
    }

    /** Returns what was waited for, or null once the time is up. */
    static <T> @Nullable T upTo(Duration limit, Cancellation cancellation, Poll<T> poll) {
        long end = System.nanoTime() + limit.toNanos();
        try {
            for (long left = limit.toNanos(); left > 0; left = end - System.nanoTime()) {
                cancellation.throwIfCancelled();
                T result = poll.await(Math.min(left, TURN_NANOS));
                if (result != null) {
                    return result;
                }
            }
            return null;
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}

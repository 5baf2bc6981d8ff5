package io.millrace.core.dataflow.memory;

import java.util.concurrent.TimeUnit;

/**
 * Tells when running flows have made no progress for so long that they may be waiting for a flow that is held back.
 * Each stall in a row must last longer, so that flows with slow queries do not let all the others in. Not thread-safe.
 */
final class StallDetector {
    private static final long FIRST_STALL_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long MAX_STALL_NANOS = TimeUnit.SECONDS.toNanos(16);

    /** A long garbage collection, or a busy machine, stops the running flows too, and is no stall. */
    private static final int MIN_CHECKS = 8;

    private int checks;
    private long lastProgress;
    private long since;
    private long stallNanos = FIRST_STALL_NANOS;

    void restartClock() {
        since = System.nanoTime();
        checks = 0;
    }

    /** {@code progress} is any number that changes while the flows work. */
    boolean hasStalled(long progress) {
        if (progress != lastProgress) {
            lastProgress = progress;
            stallNanos = FIRST_STALL_NANOS;
            restartClock();
        }
        if (++checks < MIN_CHECKS || System.nanoTime() - since < stallNanos) {
            return false;
        }
        stallNanos = Math.min(MAX_STALL_NANOS, 2 * stallNanos);
        restartClock();
        return true;
    }
}

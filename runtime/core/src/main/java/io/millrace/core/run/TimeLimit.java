package io.millrace.core.run;

import io.millrace.core.run.concurrent.StopSignal;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Enforces a step's timeout: signals one attempt to stop when its time is up or the run is stopped. Time spent at a
 * breakpoint does not count.
 */
final class TimeLimit implements AutoCloseable {
    private static final long MIN_RECHECK_NANOS = 10_000_000;

    private final RunServices services;
    private final StopSignal outer;
    private final Duration limit;
    private final StopSignal signal;
    private final @Nullable Runnable relay;
    private final long start;
    private @Nullable Future<?> alarm;
    private boolean closed;
    private volatile boolean reached;

    /** Starts the timer. A zero limit means none. */
    TimeLimit(RunServices services, StopSignal outer, Duration limit) {
        this.services = services;
        this.outer = outer;
        this.limit = limit;
        this.signal = limit.isZero() ? outer : new StopSignal();
        this.relay = limit.isZero() ? null : signal::stop;
        this.start = limit.isZero() ? 0 : workingNanos();
        if (relay != null) {
            outer.addListener(relay);
            check();
        }
    }

    private long workingNanos() {
        return System.nanoTime() - services.debugger().timePaused().toNanos();
    }

    private synchronized void check() {
        long left = limit.toNanos() - (workingNanos() - start);
        if (closed) {
            return;
        }
        if (left > 0) {
            alarm = services.clock().schedule(this::check, Math.max(left, MIN_RECHECK_NANOS), TimeUnit.NANOSECONDS);
        } else {
            reached = true;
            signal.stop();
        }
    }

    StopSignal signal() {
        return signal;
    }

    /** Returns whether the limit, and not the user, stopped the step. */
    boolean wasReached() {
        return reached && !outer.isCancelled();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (alarm != null) {
            alarm.cancel(false);
        }
        if (relay != null) {
            outer.removeListener(relay);
        }
    }
}

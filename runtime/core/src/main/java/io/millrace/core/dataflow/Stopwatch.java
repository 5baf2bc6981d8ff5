package io.millrace.core.dataflow;

import org.jspecify.annotations.Nullable;

/**
 * Shares a thread's time out among components. They call each other directly, so each switch charges the time since the last to
 * the component that is being left. That costs two readings of the clock for a batch.
 */
final class Stopwatch {
    private static final ThreadLocal<Stopwatch> OF_THREAD = ThreadLocal.withInitial(Stopwatch::new);

    private @Nullable PlannedComponent working;
    private long since;

    private Stopwatch() {}

    /** Takes the component that works from now on, or null for a wait. Returns the one to switch back to. */
    static @Nullable PlannedComponent switchTo(@Nullable PlannedComponent next) {
        Stopwatch watch = OF_THREAD.get();
        PlannedComponent previous = watch.working;
        long now = System.nanoTime();
        if (previous != null) {
            previous.busyNanos().add(now - watch.since);
        }
        watch.working = next;
        watch.since = now;
        return previous;
    }

    static void charge(@Nullable PlannedComponent component, Runnable work) {
        PlannedComponent outer = switchTo(component);
        try {
            work.run();
        } finally {
            switchTo(outer);
        }
    }

    /** Charges nobody, as for the time that a thread waits for others. */
    static void idle(Runnable wait) {
        charge(null, wait);
    }
}

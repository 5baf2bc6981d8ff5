package io.millrace.core.run;

import io.millrace.core.event.Outcome;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The limits on tasks at once that the containers around a task have set. They are taken from the inside out, so never crosswise. */
final class Slots {
    static final Slots UNLIMITED = new Slots(0, null);

    private static final Duration CHECK_FOR_STOP = Duration.ofMillis(50);

    private final Semaphore free;
    private final @Nullable Slots outer;

    private Slots(int count, @Nullable Slots outer) {
        this.free = new Semaphore(count, true);
        this.outer = outer;
    }

    /** Takes 0 for no limit beyond these. */
    Slots narrowedTo(int count) {
        return count == 0 ? this : new Slots(count, this);
    }

    /** Runs a task once every limit has room for it, unless it is stopped first. */
    Outcome occupy(StopSignal stop, Supplier<Outcome> task) {
        if (outer == null) {
            return stop.isCancelled() ? Outcome.CANCELLED : task.get();
        }
        while (!Waiting.forPermit(free, CHECK_FOR_STOP)) {
            if (stop.isCancelled()) {
                return Outcome.CANCELLED;
            }
        }
        try {
            return outer.occupy(stop, task);
        } finally {
            free.release();
        }
    }
}

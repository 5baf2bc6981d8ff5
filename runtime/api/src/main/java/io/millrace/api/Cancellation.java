package io.millrace.api;

import java.util.concurrent.CancellationException;

/** Says whether the user has pressed Stop. Stop also interrupts the thread that runs the plugin. */
@FunctionalInterface
public interface Cancellation {
    /** Returns true once the work should end. */
    boolean isCancelled();

    /** Ends the work, as cancelled and not as failed, if it should end. */
    default void throwIfCancelled() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }
}

package io.millrace.core.run;

import io.millrace.api.Cancellation;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A request to stop, which reaches whoever is waiting for it. */
final class StopSignal implements Cancellation {
    private final Set<Runnable> waiting = ConcurrentHashMap.newKeySet();
    private volatile boolean stopped;

    @Override
    public boolean isCancelled() {
        return stopped;
    }

    void stop() {
        stopped = true;
        waiting.forEach(Runnable::run);
    }

    /** Runs the action, perhaps twice, when the signal is given or now if it has been; until it is forgotten. */
    void onStop(Runnable action) {
        waiting.add(action);
        if (stopped) {
            action.run();
        }
    }

    void forget(Runnable action) {
        waiting.remove(action);
    }
}

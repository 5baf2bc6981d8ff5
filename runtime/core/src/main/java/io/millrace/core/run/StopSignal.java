package io.millrace.core.run;

import io.millrace.api.Cancellation;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** A request to stop, which reaches whoever is waiting for it. */
final class StopSignal implements Cancellation {
    private final Set<Runnable> waiting = ConcurrentHashMap.newKeySet();
    private final CountDownLatch given = new CountDownLatch(1);

    @Override
    public boolean isCancelled() {
        return given.getCount() == 0;
    }

    void stop() {
        given.countDown();
        waiting.forEach(Runnable::run);
    }

    /** Runs the action, perhaps twice, when the signal is given or now if it has been; until it is forgotten. */
    void onStop(Runnable action) {
        waiting.add(action);
        if (isCancelled()) {
            action.run();
        }
    }

    void forget(Runnable action) {
        waiting.remove(action);
    }

    /** Waits that long, or until the signal. */
    void sleep(Duration duration) {
        Waiting.forLatch(given, duration);
    }
}

package io.millrace.core.run;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Runs a task's work on another thread, so that Stop comes back promptly whatever that work does. */
final class Supervisor {
    private static final long GRACE_MILLIS = 1_200;

    private Supervisor() {}

    /** Returns true once the work has ended, or false if it was abandoned for ignoring the signal. */
    static boolean run(Runnable work, StopSignal stop, Executor threads) {
        CountDownLatch ended = new CountDownLatch(1);
        CountDownLatch endedOrStopped = new CountDownLatch(1);
        FutureTask<?> task = new FutureTask<>(work, true);
        Runnable wake = endedOrStopped::countDown;
        stop.onStop(wake);
        threads.execute(() -> {
            task.run();
            ended.countDown();
            wake.run();
        });
        try {
            endedOrStopped.await();
            task.cancel(true);
            return ended.await(GRACE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stop.stop();
            task.cancel(true);
            return false;
        } finally {
            stop.forget(wake);
        }
    }
}

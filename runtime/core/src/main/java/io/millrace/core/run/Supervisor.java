package io.millrace.core.run;

import io.millrace.core.commit.StepCommit;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Runs a task's work on another thread, so that Stop comes back promptly whatever that work does. */
final class Supervisor {
    private static final Duration GRACE = Duration.ofMillis(1_200);

    private Supervisor() {}

    /**
     * Returns true once the work has ended, or false if it was abandoned for ignoring the signal.
     *
     * @param onStop frees the work from what an interrupt does not, such as a socket
     * @param commit gives the work's commit if it has one, which gets its grace if it has begun
     */
    static boolean run(
            Runnable work, Runnable onStop, StopSignal stop, Supplier<Optional<StepCommit>> commit, Executor threads) {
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
        Waiting.forLatch(endedOrStopped, Waiting.FOR_EVER);
        stop.forget(wake);
        if (ended.getCount() > 0) {
            commit.get().filter(StepCommit::holdsOffStop).ifPresent(begun -> {
                Waiting.forLatch(ended, StepCommit.GRACE);
                begun.cutOff();
            });
        }
        if (task.cancel(true)) {
            threads.execute(onStop);
        }
        return Waiting.forLatch(ended, GRACE);
    }
}

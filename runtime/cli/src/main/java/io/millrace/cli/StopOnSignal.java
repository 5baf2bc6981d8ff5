package io.millrace.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl+C and SIGTERM into Stop, and lets the run end in good order before the process does. */
final class StopOnSignal {
    private static final long PATIENCE_SECONDS = 10;

    private StopOnSignal() {}

    /** Returns the work's exit status. After a signal, the process ends with it. */
    static int during(Runnable stop, IntSupplier work) {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Thread hook = new Thread(() -> {
            stop.run();
            // Halting is the one way to choose the status once Java has begun to shut down.
            Runtime.getRuntime()
                    .halt(status.completeOnTimeout(ExitStatus.CANCELLED, PATIENCE_SECONDS, TimeUnit.SECONDS)
                            .join());
        });
        Runtime.getRuntime().addShutdownHook(hook);
        int result = ExitStatus.INVALID;
        try {
            result = work.getAsInt();
            return result;
        } finally {
            status.complete(result);
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                // The hook has the status, and ends the process.
            }
        }
    }
}

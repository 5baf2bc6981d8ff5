package io.millrace.core.run;

import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import io.millrace.core.model.StepPath;
import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What all the steps of one run share: its request, its threads and its one stream of events. */
final class RunServices implements AutoCloseable {
    private final RunRequest request;
    private final RunListener listener;
    // Daemons, so that an abandoned task cannot keep the process alive.
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "millrace-run");
        thread.setDaemon(true);
        return thread;
    });

    RunServices(RunRequest request, RunListener listener) {
        this.request = request;
        this.listener = listener;
    }

    RunRequest request() {
        return request;
    }

    ExecutorService threads() {
        return threads;
    }

    synchronized void publish(EventKind kind, StepPath source, String message, RunEvent.Detail detail) {
        listener.onEvent(new RunEvent(Instant.now(), kind, request.definition().name(), source, message, detail));
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}

package io.millrace.core.run;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** Jobs that run side by side, started and awaited by one thread. */
final class Crew<T> {
    private final Executor threads;
    private final BlockingQueue<Supplier<T>> ended = new LinkedBlockingQueue<>();
    private int running;

    Crew(Executor threads) {
        this.threads = threads;
    }

    int running() {
        return running;
    }

    /** Takes whether nothing else can start before this job ends, in which case it needs no thread of its own. */
    void start(Supplier<T> job, boolean alone) {
        running++;
        Runnable work = () -> {
            try {
                T result = job.get();
                ended.add(() -> result);
            } catch (RuntimeException | Error fault) {
                ended.add(() -> {
                    throw fault;
                });
            }
        };
        if (alone && running == 1) {
            work.run();
        } else {
            threads.execute(work);
        }
    }

    boolean hasResult() {
        return !ended.isEmpty();
    }

    /** Waits for any job to end, and returns its result or throws what it threw. */
    T next() {
        running--;
        return Waiting.forNext(ended).get();
    }
}

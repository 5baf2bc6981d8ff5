package io.millrace.mail;

import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;

/** Lets one thread break off whatever others are waiting on, now or later. */
final class Aborter {
    private final Set<Closeable> waits = ConcurrentHashMap.newKeySet();
    private volatile boolean aborted;

    /** Closes something on {@link #abort}, until it is released. */
    void watch(Closeable wait) {
        waits.add(wait);
        if (aborted) {
            release(wait);
            throw new CancellationException();
        }
    }

    void release(Closeable wait) {
        waits.remove(wait);
        try {
            wait.close();
        } catch (IOException ignored) {
            // Nothing more is wanted from it, and the outcome of the work is already known.
        }
    }

    void abort() {
        aborted = true;
        waits.forEach(this::release);
    }

    void throwIfAborted() {
        if (aborted) {
            throw new CancellationException();
        }
    }
}

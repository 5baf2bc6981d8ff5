package io.millrace.core.lending;

import io.millrace.api.Cancellation;
import io.millrace.core.variable.VariableLocks.Holder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;

/** The right to use shared sessions. It belongs to a step and not to a thread, so a step's handlers can borrow it. */
final class Turn {
    private static final long CHECK_MILLIS = 100;

    private final Deque<Holder> holders = new ArrayDeque<>();

    synchronized void take(Holder asker, Cancellation cancellation) {
        try {
            while (!holders.isEmpty() && !asker.runsWithin(holders.element())) {
                cancellation.throwIfCancelled();
                wait(CHECK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        holders.push(asker);
    }

    synchronized void giveBack(Holder holder) {
        holders.removeFirstOccurrence(holder);
        notifyAll();
    }
}

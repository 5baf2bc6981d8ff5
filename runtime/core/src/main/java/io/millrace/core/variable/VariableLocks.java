package io.millrace.core.variable;

import io.millrace.api.Cancellation;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * The right to write variables, in one run. Locks belong to steps and not to threads, and are taken all at once, so two tasks
 * cannot each hold a part of what the other needs.
 */
public final class VariableLocks {
    private static final long CHECK_MILLIS = 100;

    private final Map<Cell, Deque<Holder>> holders = new HashMap<>();

    /** A running step. */
    public interface Holder {
        /** Returns whether this is the other, or runs while the other waits for it, as a task's event handler does. */
        boolean runsWithin(Holder other);
    }

    /** Waits until the holder may write all the cells, or throws {@link CancellationException}. */
    public synchronized void acquire(Collection<Cell> cells, Holder holder, Cancellation cancellation) {
        try {
            while (!cells.stream().allMatch(cell -> isFree(cell, holder))) {
                cancellation.throwIfCancelled();
                wait(CHECK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        cells.forEach(
                cell -> holders.computeIfAbsent(cell, key -> new ArrayDeque<>()).push(holder));
    }

    private boolean isFree(Cell cell, Holder asker) {
        Deque<Holder> stack = holders.get(cell);
        return stack == null || asker.runsWithin(stack.element());
    }

    public synchronized void release(Collection<Cell> cells, Holder holder) {
        for (Cell cell : cells) {
            Deque<Holder> stack = holders.get(cell);
            if (stack != null && stack.removeFirstOccurrence(holder) && stack.isEmpty()) {
                holders.remove(cell);
            }
        }
        notifyAll();
    }
}

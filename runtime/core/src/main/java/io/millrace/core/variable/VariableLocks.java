package io.millrace.core.variable;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import io.millrace.core.locking.DeadlockDetector;
import io.millrace.core.locking.LockHolder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * The write locks on the variables of one run. Locks belong to steps rather than threads, and a request takes all its
 * locks at once, so two tasks cannot each hold a part of what the other needs. Thread-safe.
 */
public final class VariableLocks {
    private static final long CHECK_MILLIS = 100;

    private final DeadlockDetector deadlocks;
    private final Map<VariableCell, Deque<LockHolder>> holders = new HashMap<>();
    private final List<Request> waiting = new ArrayList<>();

    private record Request(LockHolder asker, Collection<VariableCell> cells) {}

    public VariableLocks(DeadlockDetector deadlocks) {
        this.deadlocks = deadlocks;
    }

    /**
     * Waits until the holder may write all the cells. Throws {@link CancellationException} on Stop, and
     * {@link MillraceException} on a deadlock.
     */
    public synchronized void acquire(Collection<VariableCell> cells, LockHolder holder, Cancellation cancellation) {
        if (!holders.isEmpty()) {
            awaitFree(new Request(holder, cells), cancellation);
        }
        for (VariableCell cell : cells) {
            holders.computeIfAbsent(cell, key -> new ArrayDeque<>(1)).push(holder);
        }
    }

    private synchronized void awaitFree(Request request, Cancellation cancellation) {
        DeadlockDetector.Waiter waiter = null;
        waiting.add(request);
        try {
            for (List<VariableCell> taken = takenFrom(request); !taken.isEmpty(); taken = takenFrom(request)) {
                cancellation.throwIfCancelled();
                if (waitsFor(request, request, new HashSet<>())) {
                    throw new MillraceException(taken.get(0).name()
                            + " is locked by a task that is waiting for a variable which this one has locked."
                            + " Let each lock all that it and its handlers write, or put a constraint between them.");
                }
                waiter = waiter == null ? deadlocks.waiter(request.asker()) : waiter;
                waiter.blockedBy(holderOf(taken.get(0)), taken.get(0).name());
                wait(CHECK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            waiting.remove(request);
            if (waiter != null) {
                waiter.close();
            }
        }
    }

    private List<VariableCell> takenFrom(Request request) {
        return request.cells().stream()
                .filter(cell -> holders.containsKey(cell) && !request.asker().runsWithin(holderOf(cell)))
                .toList();
    }

    private LockHolder holderOf(VariableCell cell) {
        return Objects.requireNonNull(holders.get(cell)).element();
    }

    /** A holder cannot end while it, or anything that runs within it, is waiting. */
    private boolean waitsFor(Request request, Request wanted, Set<Request> seen) {
        for (VariableCell cell : takenFrom(request)) {
            for (Request other : waiting) {
                if (other.asker().runsWithin(holderOf(cell))
                        && (other.equals(wanted) || (seen.add(other) && waitsFor(other, wanted, seen)))) {
                    return true;
                }
            }
        }
        return false;
    }

    public synchronized void release(Collection<VariableCell> cells, LockHolder holder) {
        for (VariableCell cell : cells) {
            Deque<LockHolder> stack = holders.get(cell);
            if (stack != null && stack.removeFirstOccurrence(holder) && stack.isEmpty()) {
                holders.remove(cell);
            }
        }
        if (!waiting.isEmpty()) {
            notifyAll();
        }
    }
}

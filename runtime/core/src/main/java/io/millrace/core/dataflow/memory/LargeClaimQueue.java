package io.millrace.core.dataflow.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Grants the {@link LargeClaim}s of running flows from the {@link MemoryBudget}, or makes them wait. Thread-safe.
 *
 * <p>Three rules prevent deadlock. The flow that claimed first never waits, however much it needs. Nor does the first
 * flow of its event handlers. And when the flows that have room use no processor time for a while, one more goes on,
 * since they may be waiting for a lock that it holds.
 */
final class LargeClaimQueue {
    private static final long CHECK_MILLIS = 100;

    private final MemoryBudget budget;
    private final List<Entry> entries = new ArrayList<>();
    private final StallDetector stalls = new StallDetector();

    private static final class Entry {
        private final LargeClaim claim;
        private long reserved;
        private int waitingThreads;
        private boolean passedInStall;

        Entry(LargeClaim claim) {
            this.claim = claim;
        }
    }

    LargeClaimQueue(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Waits until a flow may use that many bytes in all, or throws {@link CancellationException} on Stop. */
    synchronized void await(LargeClaim claim, long bytes) {
        claim.throwIfEnded();
        Entry entry = entryOf(claim);
        if (entries.stream().allMatch(other -> other.waitingThreads == 0)) {
            stalls.restartClock();
        }
        entry.waitingThreads++;
        try {
            while (!grant(entry, bytes)) {
                wait(CHECK_MILLIS);
                claim.throwIfEnded();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            entry.waitingThreads--;
        }
    }

    private Entry entryOf(LargeClaim claim) {
        for (Entry entry : entries) {
            if (entry.claim.equals(claim)) {
                return entry;
            }
        }
        entries.add(new Entry(claim));
        return entries.get(entries.size() - 1);
    }

    private boolean grant(Entry entry, long bytes) {
        long claimed = entries.stream().mapToLong(other -> other.reserved).sum();
        // A quarter of the budget is left for sorts and joins, which are far slower with none.
        long room = budget.limit() - budget.limit() / 4 - claimed;
        long lacking = Math.max(0, bytes - entry.reserved);
        if (lacking <= room && budget.tryReserve(lacking)) {
            entry.reserved += lacking;
            return true;
        }
        if (!entry.passedInStall && !leads(entry)) {
            entry.passedInStall = isFirstWaiting(entry) && stalls.hasStalled(workDone());
            if (!entry.passedInStall) {
                return false;
            }
        }
        long rest = Math.max(0, Math.min(Math.min(lacking, room), budget.limit() - budget.usedBytes()));
        entry.reserved += budget.tryReserve(rest) ? rest : 0;
        return true;
    }

    private boolean leads(Entry entry) {
        Entry leader = entries.get(0);
        for (Entry next : entries) {
            if (next.claim.runsWithin(leader.claim)) {
                leader = next;
            }
            if (leader.equals(entry)) {
                return true;
            }
        }
        return false;
    }

    private boolean isFirstWaiting(Entry entry) {
        return entries.stream()
                .filter(other -> other.waitingThreads > 0)
                .findFirst()
                .filter(entry::equals)
                .isPresent();
    }

    private long workDone() {
        return entries.stream()
                .filter(entry -> entry.waitingThreads == 0)
                .mapToLong(entry -> entry.claim.workDone())
                .sum();
    }

    synchronized void release(LargeClaim claim) {
        for (Entry entry : List.copyOf(entries)) {
            if (entry.claim.equals(claim)) {
                budget.release(entry.reserved);
                entries.remove(entry);
                stalls.restartClock();
                notifyAll();
            }
        }
    }
}

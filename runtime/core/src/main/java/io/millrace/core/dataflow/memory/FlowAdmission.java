package io.millrace.core.dataflow.memory;

import io.millrace.api.Cancellation;
import io.millrace.core.staging.FileLockOwner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Admits data flows in order of arrival, as far as the {@link MemoryBudget} has room for their chunks and buffers.
 * Thread-safe.
 *
 * <p>Three rules prevent deadlock. A flow is always admitted if no other runs. The event handlers of an admitted flow
 * may always run one flow. And when no row has moved for a while, one more flow is admitted, since the running ones may
 * be waiting for a lock that only it can release.
 */
public final class FlowAdmission {
    private static final long CHECK_MILLIS = 100;

    private final MemoryBudget budget;
    private final long allowance;
    private final List<Permit> admitted = new ArrayList<>();
    private final Deque<Permit> waiting = new ArrayDeque<>();
    private final StallDetector stalls = new StallDetector();
    private final LargeClaimQueue largeClaims;
    private volatile int running;

    /** {@code allowance} is the heap outside the budget that flows use first. */
    FlowAdmission(MemoryBudget budget, long allowance) {
        this.budget = budget;
        this.allowance = allowance;
        this.largeClaims = new LargeClaimQueue(budget);
    }

    /** Returns how many flows are running, or 1 if none is. */
    public int running() {
        return Math.max(1, running);
    }

    /**
     * Waits until a flow may start, or throws {@link CancellationException} on Stop. Until the permit is closed, on
     * this same thread, the thread's large allocations are the flow's {@link LargeClaim}.
     *
     * @param mayHoldLocks whether a transaction around the flow may hold locks that other flows wait for
     */
    public Permit admit(long bytes, FileLockOwner owner, boolean mayHoldLocks, Cancellation cancellation) {
        Permit permit = new Permit(owner, mayHoldLocks, cancellation);
        await(permit, bytes, false);
        permit.binding = permit.claim.bind(valueBytes -> {});
        return permit;
    }

    private synchronized void await(Permit permit, long bytes, boolean first) {
        permit.bytes = bytes;
        if (waiting.isEmpty()) {
            stalls.restartClock();
        }
        if (first) {
            waiting.addFirst(permit);
        } else {
            waiting.addLast(permit);
        }
        try {
            while (!mayStart(permit)) {
                permit.cancellation.throwIfCancelled();
                wait(CHECK_MILLIS);
            }
            admitted.add(permit);
            running = admitted.size();
            stalls.restartClock();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            waiting.remove(permit);
            notifyAll();
        }
    }

    private boolean mayStart(Permit permit) {
        return (permit.equals(waiting.peekFirst()) && (admitted.isEmpty() || takeRoom(permit)))
                || isOnlyFlowOfHandlers(permit)
                || (permit.equals(nextAfterStall()) && hasStalled());
    }

    /** Flows take at most half of the budget, so that some is left for their sorts and joins. */
    private boolean takeRoom(Permit permit) {
        long wanted = permit.bytes;
        long reserved = 0;
        for (Permit other : admitted) {
            wanted += other.bytes;
            reserved += other.reserved;
        }
        long lacking = Math.max(0, wanted - allowance - reserved);
        if (reserved + lacking > budget.limit() / 2 || !budget.tryReserve(lacking)) {
            return false;
        }
        permit.reserved = lacking;
        return true;
    }

    /** Returns whether admitted flows wait for this one as part of a handler, and for no other. */
    private boolean isOnlyFlowOfHandlers(Permit permit) {
        List<Permit> hosts = admitted.stream().filter(permit::runsWithin).toList();
        return !hosts.isEmpty()
                && admitted.stream()
                        .noneMatch(other ->
                                !hosts.contains(other) && hosts.stream().allMatch(other::runsWithin));
    }

    private Permit nextAfterStall() {
        return waiting.stream()
                .filter(permit -> permit.mayHoldLocks)
                .findFirst()
                .orElse(waiting.element());
    }

    private boolean hasStalled() {
        return stalls.hasStalled(
                admitted.stream().mapToLong(flow -> flow.rows.getAsLong()).sum());
    }

    private synchronized void start(Permit permit, long bytes, LongSupplier rows) {
        permit.rows = rows;
        if (bytes > permit.bytes) {
            leave(permit);
            await(permit, bytes, true);
        }
    }

    private synchronized void leave(Permit permit) {
        admitted.remove(permit);
        running = admitted.size();
        budget.release(permit.reserved);
        permit.reserved = 0;
        notifyAll();
    }

    /** One flow's permission to run. Closing it lets the next flows in. */
    public final class Permit implements AutoCloseable {
        private final FileLockOwner owner;
        private final boolean mayHoldLocks;
        private final Cancellation cancellation;
        private final LargeClaim claim;
        private LargeClaim.@Nullable Binding binding;
        private LongSupplier rows = () -> 0;
        private long bytes;
        private long reserved;

        private Permit(FileLockOwner owner, boolean mayHoldLocks, Cancellation cancellation) {
            this.owner = owner;
            this.mayHoldLocks = mayHoldLocks;
            this.cancellation = cancellation;
            this.claim = new LargeClaim(largeClaims, owner, cancellation);
        }

        private boolean runsWithin(Permit other) {
            return owner.runsWithin(other.owner);
        }

        /**
         * Waits, ahead of the flows that have not started, until there is room for the flow as it was planned.
         *
         * @param movedRows returns how many rows the flow has moved so far
         */
        public void grow(long plannedBytes, LongSupplier movedRows) {
            // What planning has read is garbage by now, and the flow is about to wait for locks.
            claim.release();
            start(this, plannedBytes, movedRows);
        }

        @Override
        public void close() {
            if (binding != null) {
                binding.close();
            }
            claim.end();
            leave(this);
        }
    }
}

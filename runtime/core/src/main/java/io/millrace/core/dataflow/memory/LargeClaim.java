package io.millrace.core.dataflow.memory;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.data.ValueTooLargeException;
import io.millrace.core.staging.FileLockOwner;
import java.lang.management.ManagementFactory;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one running flow needs beyond its footprint, for large values and for buffers that cannot be spilled.
 * It grows as the flow's threads report {@link LargeAllocations}, which wait in the {@link LargeClaimQueue}.
 * Thread-safe.
 */
public final class LargeClaim {
    /** Each component has buffers for a value, most grow by doubling, and a gatherer has several. */
    private static final int COPIES_OF_VALUE = 20;

    private static final int MEGABYTE = 1_000_000;

    /** More than a waiting flow uses in a second for its progress events. */
    private static final long WORK_UNIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final LargeClaimQueue queue;
    private final FileLockOwner owner;
    private final Cancellation cancellation;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicLong valueBytes = new AtomicLong();
    private final AtomicLong bufferBytes = new AtomicLong();
    private volatile Value largest = new Value("", 0);
    private volatile boolean ended;

    private record Value(String column, long bytes) {}

    LargeClaim(LargeClaimQueue queue, FileLockOwner owner, Cancellation cancellation) {
        this.queue = queue;
        this.owner = owner;
        this.cancellation = cancellation;
    }

    /** Returns the claim of the flow that this thread works for, if any. */
    public static @Nullable LargeClaim ofThisThread() {
        return LargeAllocations.gate() instanceof Binding binding ? binding.claim() : null;
    }

    /** Notes a large value's column, for the message in case the flow runs out of memory. */
    public synchronized void noteValue(String column, long bytes) {
        if (bytes > largest.bytes()) {
            largest = new Value(column, bytes);
        }
    }

    /** Returns about the size of the largest value or row that the flow has had room for. */
    public long valueBytes() {
        return valueBytes.get();
    }

    /** Returns the failure, or if this thread's flow has run out of memory over a large value, one that names it. */
    public static MillraceException explain(MillraceException failure) {
        LargeClaim claim = failure.getCause() instanceof OutOfMemoryError ? ofThisThread() : null;
        if (claim == null) {
            return failure;
        }
        Value value = claim.largest;
        // A smaller value is not what has filled the heap.
        long least = Runtime.getRuntime().maxMemory() / (4 * COPIES_OF_VALUE);
        if (value.bytes() > least) {
            return new ValueTooLargeException(value.bytes()).inColumn(value.column());
        }
        // A source that cannot hold a whole row has not yet found its columns, and an expression names its own.
        return claim.valueBytes() > least && !failure.getMessage().startsWith("Column ")
                ? new MillraceException("A row of about " + Math.max(1, claim.valueBytes() / MEGABYTE)
                        + " MB or more does not fit in memory. Give the run more with --memory.")
                : failure;
    }

    /**
     * Makes this thread's large allocations part of the claim, until the result is closed.
     *
     * @param onLargeValue is first told the size of each large value
     */
    public Binding bind(LongConsumer onLargeValue) {
        return new Binding(onLargeValue);
    }

    /** Gives back the room, once the buffers that needed it are garbage. */
    void release() {
        valueBytes.set(0);
        bufferBytes.set(0);
        queue.release(this);
    }

    void end() {
        ended = true;
        release();
    }

    /** An abandoned thread may call after its flow has ended, and must not claim anew. */
    void throwIfEnded() {
        cancellation.throwIfCancelled();
        if (ended) {
            throw new CancellationException();
        }
    }

    boolean runsWithin(LargeClaim other) {
        return !equals(other) && owner.runsWithin(other.owner);
    }

    /** Returns a number that grows while the flow's threads compute, even if no row moves, as in a merge. */
    long workDone() {
        return threads.stream()
                        .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
                        .sum()
                / WORK_UNIT_NANOS;
    }

    /** Adds a little, so that what grows in small steps does not ask at each. */
    private static long withMargin(long bytes) {
        return bytes + bytes / 8;
    }

    /** Ties one thread to the claim. */
    public final class Binding implements LargeAllocations.Gate, AutoCloseable {
        private final LargeAllocations.@Nullable Gate outer = LargeAllocations.gate();
        private final LongConsumer onLargeValue;

        private Binding(LongConsumer onLargeValue) {
            this.onLargeValue = onLargeValue;
            threads.add(Thread.currentThread());
            LargeAllocations.setGate(this);
        }

        private LargeClaim claim() {
            return LargeClaim.this;
        }

        @Override
        public void beforeValue(long bytes) {
            onLargeValue.accept(bytes);
            if (bytes > valueBytes.get()) {
                long room = withMargin(bytes);
                queue.await(claim(), COPIES_OF_VALUE * room + bufferBytes.get());
                valueBytes.accumulateAndGet(room, Math::max);
            }
        }

        @Override
        public void beforeBuffers(long bytes) {
            if (bytes > bufferBytes.get()) {
                long room = withMargin(bytes);
                queue.await(claim(), COPIES_OF_VALUE * valueBytes.get() + room);
                bufferBytes.accumulateAndGet(room, Math::max);
            }
        }

        @Override
        public void afterBuffers() {
            if (valueBytes.get() == 0) {
                release();
            }
        }

        @Override
        public void close() {
            threads.remove(Thread.currentThread());
            LargeAllocations.setGate(outer);
        }
    }
}

package io.millrace.core.dataflow;

import io.millrace.core.dataflow.memory.MemoryBudget;
import java.util.Optional;

/**
 * The performance settings of a data flow: threads, chunk size, memory budget and engine. Results never depend on them.
 *
 * @param scrubBatches wipes each batch after the call that it was handed to, to expose a component that keeps it
 * @param engine the engine that moves the rows in place of the local one, if any
 */
public record FlowTuning(
        int threads, int chunkBytes, boolean scrubBatches, MemoryBudget memory, Optional<FlowEngine> engine) {
    /** Small enough that a chunk and the batches parsed from it stay in a core's cache. */
    private static final int CHUNK_BYTES = 256 << 10;

    private static final long HEAP_PER_THREAD = 16 << 20;
    private static final long MIN_BATCH_BYTES = 256 << 10;
    private static final long MAX_BATCH_BYTES = 1 << 20;

    public FlowTuning {
        if (threads < 1 || chunkBytes < 1) {
            throw new IllegalArgumentException("A data flow needs a thread and a chunk size");
        }
    }

    public FlowTuning(int threads, int chunkBytes, boolean scrubBatches, MemoryBudget memory) {
        this(threads, chunkBytes, scrubBatches, memory, Optional.empty());
    }

    /** Shares the one budget of the process. */
    public FlowTuning(int threads, int chunkBytes, boolean scrubBatches) {
        this(threads, chunkBytes, scrubBatches, MemoryBudget.PROCESS_WIDE);
    }

    public FlowTuning withEngine(FlowEngine other) {
        return new FlowTuning(threads, chunkBytes, scrubBatches, memory, Optional.of(other));
    }

    /** Returns the most bytes of rows that a component gets, or computes, at once. A single row may be larger. */
    long batchBytes() {
        return Math.max(MIN_BATCH_BYTES, Math.min(MAX_BATCH_BYTES, shareOfThread() / 32));
    }

    /** Returns the most bytes of rows that a chunk holds back while it waits for older chunks. */
    long pendingBytes() {
        return Math.max(2 * MIN_BATCH_BYTES, Math.min(8 * MAX_BATCH_BYTES, shareOfThread() / 16));
    }

    /** Returns the size of a row beyond which the threads cannot each have buffers for one. */
    long largeRowBytes() {
        return Math.max(MIN_BATCH_BYTES, shareOfThread() / 32);
    }

    private long shareOfThread() {
        return memory.limit() / threads / memory.admission().running();
    }

    /** Uses every core, as far as the heap has room for their chunks. */
    public static FlowTuning forThisMachine() {
        Runtime runtime = Runtime.getRuntime();
        long affordable = Math.max(1, runtime.maxMemory() / HEAP_PER_THREAD);
        return new FlowTuning((int) Math.min(runtime.availableProcessors(), affordable), CHUNK_BYTES, false);
    }
}

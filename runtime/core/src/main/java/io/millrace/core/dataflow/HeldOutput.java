package io.millrace.core.dataflow;

import io.millrace.api.data.Batch;
import io.millrace.core.dataflow.PlannedComponent.OutputPort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Holds copies of what ordered components have made of one chunk, by their {@linkplain StagePlan#levels level}, until
 * the chunk has left them. They can then take the next chunk while this thread sends the copies downstream.
 */
final class HeldOutput {
    /** About what the objects of a copied column take, which matters for batches of a row or two. */
    private static final int BYTES_PER_COLUMN = 200;

    private final WorkerPipeline pipeline;
    private final FlowTuning tuning;
    private final List<List<Held>> levels = new ArrayList<>();
    private final long[] bytes;

    /** The outputs whose rows have failed downstream. A failure ends the split, so this is never cleared. */
    private final Set<OutputPort> failed = Collections.newSetFromMap(new IdentityHashMap<>());

    private record Held(OutputPort port, Batch batch) {}

    HeldOutput(WorkerPipeline pipeline, int levelCount, FlowTuning tuning) {
        this.pipeline = pipeline;
        this.tuning = tuning;
        this.bytes = new long[levelCount];
        for (int level = 0; level < levelCount; level++) {
            levels.add(new ArrayList<>());
        }
    }

    /** Returns an upper bound of the size of a batch's copy. */
    static long bytesOf(Batch batch) {
        return batch.size() * batch.maxRowBytes()
                + (long) BYTES_PER_COLUMN * batch.schema().size();
    }

    /** Sends the batch at once if too much would be held, or if it follows a failure that it must not seem to precede. */
    void add(int level, OutputPort port, Batch batch, ChunkState chunk) {
        if (batch.size() == 0) {
            return;
        }
        bytes[level] += bytesOf(batch);
        if (bytes[level] > tuning.pendingBytes() || chunk.hasFailed()) {
            send(level, chunk);
            send(port, batch, chunk);
        } else {
            levels.get(level).add(new Held(port, batch.copy()));
        }
    }

    /** After a failure the other outputs go on, since they may have an earlier bad row. */
    void send(int level, ChunkState chunk) {
        List<Held> due = levels.get(level);
        chunk.runForEarlierRows(() -> due.forEach(held -> send(held.port(), held.batch(), chunk)));
        due.clear();
        bytes[level] = 0;
    }

    private void send(OutputPort port, Batch batch, ChunkState chunk) {
        if (!failed.contains(port) && !chunk.isLast()) {
            int failures = chunk.failures();
            pipeline.send(port, batch, chunk);
            if (chunk.failures() != failures && chunk.hasFailed()) {
                failed.add(port);
            }
        }
    }
}

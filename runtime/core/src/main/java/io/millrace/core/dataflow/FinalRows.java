package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.Worker;
import io.millrace.core.dataflow.rows.BadRowSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.SynchronousQueue;
import java.util.function.Consumer;

/**
 * Supplies, as chunks, the rows that an ordered worker emits at the end of its input. The worker runs on a thread of its
 * own, at most one chunk ahead, so that the components after it can use all the others.
 */
final class FinalRows implements ChunkSource {
    private final PlannedComponent component;
    private final int chunkBytes;

    /** Each chunk is a list of the worker's calls. An empty one is the end. */
    private final BlockingQueue<List<Consumer<Emitter>>> chunks = new SynchronousQueue<>();

    private volatile boolean isAbandoned;

    FinalRows(PlannedComponent component, int chunkBytes) {
        this.component = component;
        this.chunkBytes = chunkBytes;
    }

    /** Finishes the worker, and returns when its last chunk has been taken or the thread is interrupted. */
    void produce(Worker worker) {
        Recorder recorder = new Recorder();
        try {
            FlowFailureException.runAs(component, () -> worker.finish(recorder));
        } catch (MillraceException | CancellationException e) {
            recorder.calls.add(emitter -> {
                throw e;
            });
        }
        // The readers must get the end even if the worker has interrupted its own thread.
        boolean unused = Thread.interrupted();
        if (!recorder.calls.isEmpty()) {
            recorder.handOver();
        }
        recorder.handOver();
    }

    /** Notes that no more chunks will be taken. Call it before interrupting {@link #produce}. */
    void abandon() {
        isAbandoned = true;
    }

    @Override
    public ChunkReader newReader() {
        return new ChunkReader() {
            private List<Consumer<Emitter>> calls = List.of();

            @Override
            public boolean take() {
                try {
                    calls = chunks.take();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new CancellationException();
                }
                return !calls.isEmpty();
            }

            @Override
            public void process(ChunkState chunk, WorkerPipeline pipeline) {
                Emitter emitter = pipeline.rootEmitter(component, chunk, () -> {});
                calls.forEach(call -> call.accept(emitter));
            }
        };
    }

    private final class Recorder implements Emitter {
        private List<Consumer<Emitter>> calls = new ArrayList<>();
        private long bytes;

        @Override
        public void emit(int output, Batch batch) {
            LargeAllocations.beforeValue(batch.maxRowBytes());
            Batch copy = batch.copy();
            add(emitter -> emitter.emit(output, copy), HeldOutput.bytesOf(copy));
        }

        @Override
        public void rejectRecord(long origin, String raw, String column, String reason) {
            add(emitter -> emitter.rejectRecord(origin, raw, column, reason), (long) raw.length() + reason.length());
        }

        @Override
        public void rejectRow(Batch batch, int row, String column, String reason) {
            Batch copy = BadRowSearch.range(batch, row, row + 1).copy();
            add(emitter -> emitter.rejectRow(copy, 0, column, reason), HeldOutput.bytesOf(copy));
        }

        private void add(Consumer<Emitter> call, long size) {
            calls.add(call);
            bytes += size;
            if (bytes >= chunkBytes) {
                ComponentTimer.idle(this::handOver);
            }
        }

        private void handOver() {
            if (isAbandoned) {
                throw new CancellationException();
            }
            try {
                chunks.put(calls);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
            calls = new ArrayList<>();
            bytes = 0;
        }
    }
}

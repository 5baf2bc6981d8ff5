package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.core.dataflow.memory.LargeClaim;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Processes one split of a source on all threads. Each thread repeatedly takes a chunk, pushes it through its
 * {@link WorkerPipeline}, and hands it to the {@link ChunkSequencer}.
 */
final class SplitRun {
    private static final long TICK_MILLIS = 100;
    private static final long STRAGGLER_MILLIS = 700;
    private static final int CHUNKS_AHEAD_PER_THREAD = 4;

    private final FlowEnvironment environment;
    private final FlowState parts;
    private final PlannedComponent source;
    private final ChunkSource feed;
    private final StagePlan stage;
    private final long number;
    private final int threads;
    private final ChunkSequencer sequencer;
    private final CountDownLatch working;
    private final AtomicInteger takers;
    private final CountDownLatch finished = new CountDownLatch(1);
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    private final @Nullable LargeClaim claim = LargeClaim.ofThisThread();
    private volatile @Nullable ChunkState beingTaken;
    private long nextSequence;
    private volatile boolean exhausted;

    SplitRun(FlowEnvironment environment, FlowState parts, PlannedComponent source, ChunkSource feed, StagePlan stage) {
        this.stage = stage;
        this.environment = environment;
        this.parts = parts;
        this.source = source;
        this.feed = feed;
        this.number = parts.nextSplitNumber();
        boolean hadLargeRows =
                claim != null && claim.valueBytes() > parts.tuning().largeRowBytes();
        this.threads = hadLargeRows ? 1 : parts.tuning().threads();
        this.sequencer = new ChunkSequencer(CHUNKS_AHEAD_PER_THREAD * threads, stage.levelCount());
        this.working = new CountDownLatch(threads);
        this.takers = new AtomicInteger(threads);
    }

    /**
     * Returns when all rows are written, calling {@code onTick} now and then on this thread; or throws. If no more of
     * the source's rows are needed, returns how many chunks were.
     */
    OptionalLong run(Runnable onTick) {
        List<FutureTask<?>> lanes = new ArrayList<>();
        PlannedComponent outer = ComponentTimer.switchTo(null);
        try {
            for (int i = 0; i < threads; i++) {
                FutureTask<?> lane = new FutureTask<>(this::work, true);
                lanes.add(lane);
                environment.threads().execute(() -> {
                    lane.run();
                    working.countDown();
                    if (working.getCount() == 0) {
                        finished.countDown();
                    }
                });
            }
            while (!finished.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                environment.cancellation().throwIfCancelled();
                onTick.run();
            }
        } catch (InterruptedException e) {
            throw new CancellationException();
        } finally {
            sequencer.stop();
            lanes.forEach(lane -> lane.cancel(true));
            awaitStragglers(working);
            ComponentTimer.switchTo(outer);
        }
        RuntimeException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
        return sequencer.hasEndedEarly() ? OptionalLong.of(sequencer.neededChunks()) : OptionalLong.empty();
    }

    /**
     * Waits briefly for the threads to end. One that is stuck in a plugin is abandoned, and the sequencer blocks its
     * further writes.
     */
    static void awaitStragglers(CountDownLatch working) {
        try {
            boolean unused = working.await(STRAGGLER_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("try")
    private void work() {
        try (LargeClaim.Binding unused = claim == null ? null : claim.bind(this::onLargeValue)) {
            // This also catches the engine's own failures, such as running out of memory between two components.
            FlowFailureException.runAs(source, () -> {
                try (WorkerPipeline pipeline = new WorkerPipeline(parts, sequencer, stage)) {
                    ChunkSource.ChunkReader reader = feed.newReader();
                    // Between chunks a thread waits for the others, and that time is not charged to the source.
                    ComponentTimer.switchTo(null);
                    for (ChunkState chunk = take(reader); chunk != null; chunk = take(reader)) {
                        process(chunk, reader, pipeline);
                        sequencer.finish(chunk);
                        if (sequencer.hasLargeRows() && takers.getAndUpdate(left -> Math.max(1, left - 1)) > 1) {
                            // Leaving frees this thread's buffers.
                            break;
                        }
                    }
                }
            });
        } catch (RuntimeException e) {
            if (sequencer.hasEndedEarly()) {
                return;
            }
            failure.compareAndSet(null, e);
            sequencer.stop();
            finished.countDown();
        }
    }

    /** A source that is reading a very large row waits for the older chunks, so that only one thread has buffers for one. */
    private void onLargeValue(long bytes) {
        ChunkState chunk = beingTaken;
        if (chunk != null && Thread.holdsLock(this) && bytes > parts.tuning().largeRowBytes()) {
            sequencer.awaitTurnForLargeRow(chunk);
        }
    }

    private synchronized @Nullable ChunkState take(ChunkSource.ChunkReader reader) {
        if (exhausted) {
            return null;
        }
        sequencer.awaitRoom(nextSequence);
        ChunkState chunk = new ChunkState(number, nextSequence++, parts.nextChunkNumber(), feed::locate);
        beingTaken = chunk;
        try {
            if (FlowFailureException.callAs(source, reader::take)) {
                return chunk;
            }
        } catch (MillraceException e) {
            chunk.fail(source.path(), e, OptionalLong.empty());
        }
        exhausted = true;
        return chunk.hasFailed() ? chunk : null;
    }

    private void process(ChunkState chunk, ChunkSource.ChunkReader reader, WorkerPipeline pipeline) {
        try {
            if (!chunk.hasFailed()) {
                ComponentTimer.charge(source, () -> source.type().run(() -> reader.process(chunk, pipeline)));
            }
        } catch (MillraceException e) {
            if (!parts.probe().isLimitReached(source.path())) {
                chunk.fail(source.path(), LargeClaim.explain(e), OptionalLong.empty());
            }
        }
        pipeline.endChunk(chunk);
        if (chunk.hasFailed() || chunk.isLast() || parts.probe().isLimitReached(source.path())) {
            // Older chunks go on, as one of them may hold an earlier bad row.
            exhausted = true;
        }
    }
}

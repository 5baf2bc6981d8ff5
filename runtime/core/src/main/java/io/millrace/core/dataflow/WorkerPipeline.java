package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.Gatherer;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.api.flow.Worker;
import io.millrace.core.dataflow.PlannedComponent.InputPort;
import io.millrace.core.dataflow.PlannedComponent.OutputPort;
import io.millrace.core.dataflow.memory.LargeClaim;
import io.millrace.core.dataflow.rows.BadRowSearch;
import io.millrace.core.expression.eval.ResultLimit;
import io.millrace.core.model.StepPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Pushes batches through the components of a stage on one thread. It has its own row-wise workers, collectors and
 * encoders, which call each other directly.
 *
 * <p>A component's failure is recorded in the chunk, and never thrown through the components upstream. The rows before
 * a bad one still continue, so the reported failure does not depend on batch boundaries.
 */
final class WorkerPipeline implements AutoCloseable {
    /** A chunk with this many pending writes waits for its turn and flushes them, to bound its memory. */
    private static final int MAX_PENDING_WRITES = 256;

    private final FlowState parts;
    private final ChunkSequencer sequencer;
    private final StagePlan stage;
    private final Map<PlannedComponent, Worker> workers = new HashMap<>();
    private final Map<PlannedComponent, Gatherer.Collector> collectors = new HashMap<>();
    private final Map<PlannedComponent, DestinationPlan.Encoder<Object>> encoders = new HashMap<>();
    private final Map<PlannedComponent, BatchSlicer> slicers = new HashMap<>();
    private final ResultLimit resultLimit = ResultLimit.ofThisThread();
    private final ColumnBuilder positions = new ColumnBuilder(DataType.LONG);
    private final HeldOutput held;

    WorkerPipeline(FlowState parts, ChunkSequencer sequencer, StagePlan stage) {
        this.stage = stage;
        this.parts = parts;
        this.sequencer = sequencer;
        this.held = new HeldOutput(this, stage.levelCount(), parts.tuning());
    }

    /**
     * Returns the emitter for the rows that start a chunk: a source's rows, or those that a component has buffered
     * until its input ended.
     *
     * @param afterEach runs when a batch has gone through
     */
    Emitter rootEmitter(PlannedComponent component, ChunkState chunk, Runnable afterEach) {
        return new ComponentEmitter(this, component, chunk) {
            @Override
            public void emit(int output, Batch batch) {
                if (!chunk.hasFailed()) {
                    boolean isSource = component.plan() instanceof PlannedComponent.AsSource;
                    if (!isSource && batch.size() > 0) {
                        parts.probe().onBufferedRows(component.path());
                    }
                    boolean placed =
                            isSource && (batch.size() == 0 || batch.origin(0).isPresent());
                    super.emit(output, placed ? batch : withPositions(batch, chunk));
                    afterEach.run();
                    if (chunk.isLast() || parts.probe().isLimitReached(component.path())) {
                        // A source may put all its rows into one chunk, and only an exception can end that early.
                        throw new MillraceException("No more rows are wanted.");
                    }
                }
            }
        };
    }

    /** Gives rows synthetic origins, so that the earliest bad row can be identified on any branch. */
    private Batch withPositions(Batch batch, ChunkState chunk) {
        positions.clear();
        for (int row = 0; row < batch.size(); row++) {
            positions.setLong(row, chunk.nextSyntheticOrigin());
        }
        return batch.withOrigins(positions.build(batch.size()));
    }

    /** Sends a component's rows downstream: at once, or when the chunk has left the component. */
    void emit(OutputPort port, Batch batch, ChunkState chunk) {
        sequencer.throwIfStopped();
        if (!batch.schema().equals(port.output().schema())) {
            throw new IllegalArgumentException(
                    "It emitted the columns " + batch.schema().names() + " after planning "
                            + port.output().schema().names() + ", or others of their types");
        }
        if (stage.holdsOutputOf(port.owner())) {
            held.add(Objects.requireNonNull(stage.levels().get(port.owner())), port, batch, chunk);
        } else {
            send(port, batch, chunk);
        }
    }

    void send(OutputPort port, Batch batch, ChunkState chunk) {
        forward(port, probed(port, batch, chunk), chunk);
    }

    /** Lets the next chunk into the ordered components of each level, and meanwhile sends on what they made of this one. */
    void endChunk(ChunkState chunk) {
        for (int level = 0; level < stage.levelCount(); level++) {
            if (!chunk.hasFailed() && !chunk.isLast()) {
                sequencer.leaveLevel(level, chunk);
            }
            held.send(level, chunk);
        }
    }

    private Batch probed(OutputPort port, Batch batch, ChunkState chunk) {
        StepPath component = port.owner().path();
        if (batch.size() == 0 || !parts.probe().watches(component, port.output().name())) {
            return batch;
        }
        sequencer.awaitTurn(chunk);
        PlannedComponent working = ComponentTimer.switchTo(null);
        try {
            return parts.probe().pass(component, port.output().name(), batch);
        } finally {
            ComponentTimer.switchTo(working);
        }
    }

    private void forward(OutputPort port, Batch batch, ChunkState chunk) {
        port.owner().count(port, batch);
        if (batch.size() > 0) {
            parts.tapOn(port).ifPresent(outlet -> {
                byte[] bytes = SerializedBatch.serialize(batch, chunk);
                defer(() -> outlet.accept(bytes), bytes.length, true, chunk);
            });
        }
        for (InputPort inlet : port.targets()) {
            if (!parts.runsHere(inlet.component())) {
                continue;
            }
            if (parts.tuning().scrubBatches()) {
                withScrubbedCopy(batch, copy -> deliver(inlet, copy, chunk));
            } else {
                deliver(inlet, batch, chunk);
            }
        }
    }

    /** Delivers a batch to one input, in slices if it is large. */
    void deliver(InputPort inlet, Batch batch, ChunkState chunk) {
        BatchSlicer slicer = slicerOf(inlet.component());
        int failures = chunk.failures();
        for (int start = 0; start < batch.size() && chunk.failures() == failures && !chunk.isLast(); ) {
            sequencer.throwIfStopped();
            Batch slice = BadRowSearch.range(batch, start, slicer.endOfSlice(batch, start));
            if (slice.size() == 1 && slice.rowBytes(0) > LargeAllocations.FREE_BYTES) {
                awaitRoomFor(slice, chunk);
            }
            start += new Delivery(this, inlet, slice, chunk).deliver();
        }
    }

    private void awaitRoomFor(Batch largeRow, ChunkState chunk) {
        LargeClaim claim = LargeClaim.ofThisThread();
        for (int i = 0; claim != null && i < largeRow.schema().size(); i++) {
            Column column = largeRow.column(i);
            Kind kind = column.type().kind();
            if ((kind == Kind.TEXT || kind == Kind.BYTES) && !column.isNull(0)) {
                claim.noteValue(largeRow.schema().field(i).name(), column.byteLength(0));
            }
        }
        long bytes = largeRow.rowBytes(0);
        if (bytes > parts.tuning().largeRowBytes()) {
            sequencer.awaitTurnForLargeRow(chunk);
        }
        ComponentTimer.idle(() -> LargeAllocations.beforeValue(bytes));
    }

    ResultLimit resultLimit() {
        return resultLimit;
    }

    BatchSlicer slicerOf(PlannedComponent component) {
        return slicers.computeIfAbsent(component, key -> new BatchSlicer(parts.tuning()::batchBytes));
    }

    void take(InputPort inlet, Batch batch, ChunkState chunk, Emitter exit) {
        PlannedComponent target = inlet.component();
        if (target.hasShape(Shape.GATHERING)) {
            GathererState state = parts.gathererState(target);
            if (state.isCurrentInput(inlet.input())) {
                Gatherer.Collector collector = collectors.computeIfAbsent(target, key -> state.borrowCollector());
                if (collector.mayRestartBatch()) {
                    limitResults(batch);
                }
                collector.add(batch, chunk.nextOrder(), exit);
            } else {
                state.spool(inlet.input()).add(batch, chunk);
            }
        } else if (target.plan() instanceof PlannedComponent.AsTransformation plan) {
            Worker worker = workerFor(target, plan.transformation(), chunk);
            worker.process(batch, exit);
            if (stage.sourceEnders().contains(target) && !worker.needsMoreRows()) {
                chunk.markLast();
            }
        } else if (target.plan() instanceof PlannedComponent.AsDestination plan) {
            if (target.keepsState()) {
                sequencer.awaitTurn(chunk);
            }
            Object piece = encoders.computeIfAbsent(
                            target, key -> plan.destination().newEncoder(parts.context(target)))
                    .encode(batch);
            LongFunction<String> locator = chunk.locator();
            defer(
                    () -> write(target, piece, locator),
                    slicerOf(target).bytesOf(batch),
                    target.options().keepOnFailure(),
                    chunk);
        }
    }

    /** A single row has no limit, since it cannot be started again in smaller slices. */
    void limitResults(Batch batch) {
        if (batch.size() > 1) {
            resultLimit.set(parts.tuning().batchBytes());
        }
    }

    private void defer(Runnable write, long bytes, boolean evenOnFailure, ChunkState chunk) {
        boolean full = chunk.defer(write, bytes, evenOnFailure) >= MAX_PENDING_WRITES
                || chunk.pendingBytes() > parts.tuning().pendingBytes();
        if (full && !chunk.hasFailed()) {
            sequencer.awaitTurn(chunk);
            chunk.flush();
        }
    }

    /**
     * Writes a piece unless the flow has stopped: a thread that was stuck then may return after its writer was closed.
     */
    private void write(PlannedComponent destination, Object piece, LongFunction<String> locator) {
        sequencer.throwIfStopped();
        parts.write(destination, piece, origin -> origin < 0 ? "" : locator.apply(origin));
    }

    private Worker workerFor(PlannedComponent target, TransformationPlan plan, ChunkState chunk) {
        if (plan.shape() == Shape.ORDERED) {
            Integer level = stage.levels().get(target);
            if (level != null) {
                sequencer.awaitTurnAtLevel(level, chunk);
            } else {
                sequencer.awaitTurn(chunk);
            }
            return parts.orderedWorker(target);
        }
        return workers.computeIfAbsent(target, key -> plan.newWorker(parts.context(target)));
    }

    private static void withScrubbedCopy(Batch batch, Consumer<Batch> use) {
        List<ColumnBuilder> builders = batch.columns().stream()
                .map(column -> new ColumnBuilder(column.type()))
                .toList();
        for (int column = 0; column < builders.size(); column++) {
            for (int row = 0; row < batch.size(); row++) {
                builders.get(column).setFrom(row, batch.column(column), row);
            }
        }
        use.accept(batch.withColumns(
                batch.schema(),
                builders.stream().map(builder -> builder.build(batch.size())).toList()));
        builders.forEach(ColumnBuilder::clear);
    }

    /** Returns the collectors to their gatherers, for the pipelines of the next split. */
    @Override
    public void close() {
        collectors.forEach(
                (component, collector) -> parts.gathererState(component).returnCollector(collector));
    }
}

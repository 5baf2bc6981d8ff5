package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.RowException;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.flow.Worker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One thread's way through the components, with row-wise workers and encoders of its own that call each other directly.
 *
 * <p>A component's failure is noted in the chunk and never thrown through the components before it. The rows ahead of a bad
 * one still go on, so the failure that is reported does not depend on where batches happen to end.
 */
final class Lane {
    /** A chunk that fans out into more pieces than this waits for its turn instead of holding them. */
    private static final int MOST_PIECES_HELD = 256;

    private final FlowParts parts;
    private final Sequencer sequencer;
    private final Map<PlannedComponent, Worker> workers = new HashMap<>();
    private final Map<PlannedComponent, DestinationPlan.Encoder<Object>> encoders = new HashMap<>();
    private final ColumnBuilder positions = new ColumnBuilder(DataType.LONG);

    Lane(FlowParts parts, Sequencer sequencer) {
        this.parts = parts;
        this.sequencer = sequencer;
    }

    /** Returns where a component sends the rows that start a chunk: a source's, or those held back until the end. */
    Emitter entrance(PlannedComponent component, Chunk chunk) {
        return (output, batch) -> {
            if (!chunk.hasFailed()) {
                boolean placed = component.plan() instanceof PlannedComponent.Reading
                        && (batch.size() == 0 || batch.origin(0).isPresent());
                emit(component, output, placed ? batch : withPositions(batch), chunk);
            }
        };
    }

    /** Gives rows origins that only order them, so that the earliest bad one can be told on any branch. */
    private Batch withPositions(Batch batch) {
        positions.clear();
        for (int row = 0; row < batch.size(); row++) {
            positions.setLong(row, Chunk.placelessOrigin(row));
        }
        return batch.withOrigins(positions.build(batch.size()));
    }

    private void emit(PlannedComponent component, int output, Batch batch, Chunk chunk) {
        sequencer.throwIfStopped();
        PlannedComponent.Port port = component.ports().get(output);
        if (!batch.schema().equals(port.output().schema())) {
            throw new IllegalArgumentException(
                    "It emitted the columns " + batch.schema().names() + " after planning "
                            + port.output().schema().names() + ", or others of their types");
        }
        port.rows().add(batch.size());
        for (PlannedComponent target : port.targets()) {
            if (parts.tuning().scrubBatches()) {
                lendCopy(batch, copy -> deliver(target, copy, chunk));
            } else {
                deliver(target, batch, chunk);
            }
        }
    }

    private void deliver(PlannedComponent target, Batch batch, Chunk chunk) {
        Batch rows = batch;
        while (rows.size() > 0) {
            Batch offered = rows;
            try {
                target.type().run(() -> handle(target, offered, chunk));
                return;
            } catch (RowException e) {
                int bad = Math.max(0, Math.min(e.row(), rows.size() - 1));
                chunk.fail(target.path(), e, rows.origin(bad));
                rows = rows.select(IntStream.range(0, bad).toArray(), parts.keepsState(target) ? 0 : bad);
            } catch (MillraceException e) {
                chunk.fail(target.path(), e, OptionalLong.empty());
                return;
            }
        }
    }

    private void handle(PlannedComponent target, Batch batch, Chunk chunk) {
        if (target.plan() instanceof PlannedComponent.Transforming plan) {
            workerFor(target, plan.transformation(), chunk)
                    .process(batch, (output, result) -> emit(target, output, result, chunk));
        } else if (target.plan() instanceof PlannedComponent.Writing plan) {
            Object piece = encoders.computeIfAbsent(
                            target, key -> plan.destination().newEncoder(parts.context(target)))
                    .encode(batch);
            if (chunk.defer(() -> write(target, piece)) >= MOST_PIECES_HELD && !chunk.hasFailed()) {
                sequencer.awaitTurn(chunk);
                chunk.flush();
            }
        }
    }

    /** A writer that was stuck when the flow stopped has been closed since. */
    private void write(PlannedComponent destination, Object piece) {
        sequencer.throwIfStopped();
        parts.write(destination, piece);
    }

    private Worker workerFor(PlannedComponent target, TransformationPlan plan, Chunk chunk) {
        if (parts.keepsState(target)) {
            sequencer.awaitTurn(chunk);
            return parts.statefulWorker(target);
        }
        return workers.computeIfAbsent(target, key -> plan.newWorker(parts.context(target)));
    }

    private static void lendCopy(Batch batch, Consumer<Batch> use) {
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
}

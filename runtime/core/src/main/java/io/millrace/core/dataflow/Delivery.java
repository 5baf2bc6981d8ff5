package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueTooLargeException;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.RowException;
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.core.dataflow.PlannedComponent.InputPort;
import io.millrace.core.dataflow.memory.LargeClaim;
import io.millrace.core.dataflow.rows.BadRowSearch;
import io.millrace.core.expression.eval.ResultLimit;
import java.util.Optional;
import java.util.OptionalLong;

/** Delivers a slice of a batch to one input, and handles its bad rows as the component's {@code onError} option says. */
final class Delivery extends BadRowSearch {
    private final WorkerPipeline pipeline;
    private final InputPort inlet;
    private final PlannedComponent target;
    private final Batch slice;
    private final ChunkState chunk;
    private final ComponentEmitter emitter;
    private int resumeAt;

    Delivery(WorkerPipeline pipeline, InputPort inlet, Batch slice, ChunkState chunk) {
        this.pipeline = pipeline;
        this.inlet = inlet;
        this.target = inlet.component();
        this.slice = slice;
        this.chunk = chunk;
        this.emitter = new ComponentEmitter(pipeline, target, chunk);
    }

    /** Returns how many rows are done. The others must be delivered again, in smaller slices. */
    int deliver() {
        try {
            ComponentTimer.charge(target, () -> run(slice, !target.keepsState()));
        } catch (ResultLimit.ExceededException e) {
            return resumeAt;
        } catch (MillraceException e) {
            MillraceException cause = LargeClaim.explain(e);
            boolean isOfRow = cause instanceof ValueTooLargeException && slice.size() == 1;
            chunk.fail(target.path(), cause, isOfRow ? slice.origin(0) : OptionalLong.empty());
        }
        return slice.size();
    }

    @Override
    public void handle(Batch piece, int start) {
        Optional<ResultLimit.ExceededException> exceeded = target.type().call(() -> takeWithinLimit(piece));
        if (exceeded.isPresent()) {
            target.nulledValues().add(-pipeline.resultLimit().countedNulls());
            pipeline.slicerOf(target).shrinkBelow(piece.size());
            resumeAt = start;
            throw exceeded.get();
        }
    }

    /** Returns the exception, since one that is thrown from here would be reported as the plugin's fault. */
    private Optional<ResultLimit.ExceededException> takeWithinLimit(Batch piece) {
        if (target.hasShape(Shape.ROW_WISE)) {
            pipeline.limitResults(piece);
        }
        try {
            pipeline.take(inlet, piece, chunk, emitter);
            return Optional.empty();
        } catch (ResultLimit.ExceededException e) {
            return Optional.of(e);
        } finally {
            pipeline.resultLimit().lift();
        }
    }

    @Override
    public boolean onBadRow(int row, RowException why) {
        if (inlet.input() > 0 || target.options().onError() == OnError.FAIL) {
            chunk.fail(target.path(), why, slice.origin(row));
            return false;
        }
        emitter.rejectRow(slice, row, why.column(), why.getMessage());
        return true;
    }
}

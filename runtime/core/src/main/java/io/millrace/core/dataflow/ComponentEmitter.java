package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Batch;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.OnError;
import io.millrace.core.dataflow.PlannedComponent.OutputPort;
import io.millrace.core.dataflow.rows.BadRowSearch;
import io.millrace.core.dataflow.rows.ErrorRows;

/** Sends one component's rows downstream, and its bad rows to its error output. */
class ComponentEmitter implements Emitter {
    private final WorkerPipeline pipeline;
    private final PlannedComponent component;
    private final ChunkState chunk;

    ComponentEmitter(WorkerPipeline pipeline, PlannedComponent component, ChunkState chunk) {
        this.pipeline = pipeline;
        this.component = component;
        this.chunk = chunk;
    }

    @Override
    public void emit(int output, Batch batch) {
        // Once a row has left, the batch cannot be started again.
        pipeline.resultLimit().lift();
        pipeline.emit(component.ports().get(output), batch, chunk);
    }

    @Override
    public void rejectRecord(long origin, String raw, String column, String reason) {
        reject(ErrorRows.rawRow(origin, raw), column, reason);
    }

    @Override
    public void rejectRow(Batch batch, int row, String column, String reason) {
        reject(BadRowSearch.range(batch, row, row + 1), column, reason);
    }

    private void reject(Batch bad, String column, String reason) {
        pipeline.resultLimit().lift();
        OnError choice = component.options().onError();
        String place = choice == OnError.IGNORE ? "" : chunk.locationOf(bad.origin(0));
        if (choice == OnError.FAIL) {
            throw new MillraceException((place.isEmpty() ? "" : place + ": ") + reason);
        }
        component.rejectedRows().increment();
        if (choice == OnError.REDIRECT && !chunk.hasFailed()) {
            OutputPort port = component.errorPort();
            pipeline.emit(port, ErrorRows.row(port.output().schema(), bad, column, reason, place), chunk);
        }
    }
}

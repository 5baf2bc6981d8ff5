package io.millrace.script.rows;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.WriterContext;
import io.millrace.api.setting.OutputFile;
import io.millrace.script.Execution;
import io.millrace.script.compile.CompiledScript;
import java.io.OutputStream;
import java.nio.file.Path;

/** Hands a script the rows that reach a destination, in order. */
public final class DestinationRun extends ScriptRun implements DestinationPlan.Writer<Batch> {
    private final WriterContext context;
    private final OnError onError;
    private long rows;
    private long skipped;
    private String firstReason = "";

    /** Runs none of the script's code yet. */
    public DestinationRun(
            CompiledScript<ComponentScript> code,
            Layout layout,
            Execution execution,
            WriterContext context,
            OnError onError) {
        super(code, layout, execution);
        this.context = context;
        this.onError = onError;
    }

    /** As {@link WriterContext#stage}, for an absolute path. */
    public OutputStream stage(Path file) {
        return context.stage(new OutputFile(file));
    }

    @Override
    public void write(Batch batch) {
        call(null, script -> write(script, batch));
    }

    private void write(ComponentScript script, Batch batch) {
        row.startOn(batch);
        for (int position = 0; position < batch.size(); position++) {
            row.moveTo(position);
            rows++;
            try {
                script.dispatch();
            } catch (Exception thrown) {
                reject(thrown);
            }
        }
        row.moveTo(Cursor.NO_ROW);
    }

    private void reject(Exception thrown) {
        String reason = "Input row " + rows + ": " + reasonFor(thrown);
        if (onError == OnError.FAIL) {
            throw outlet.halt(new MillraceException(reason, thrown));
        }
        if (skipped++ == 0) {
            firstReason = reason;
        }
    }

    @Override
    public void prepare() {
        call(null, ComponentScript::finish);
        if (skipped > 0) {
            context.events().warning("Ignored " + Wording.count(skipped, "bad row") + ". " + firstReason);
        }
    }

    @Override
    public void close() {
        if (hasStarted()) {
            call(null, ComponentScript::dispose);
        }
    }
}

package io.millrace.script.rows;

import io.millrace.api.data.Batch;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.RowException;
import io.millrace.api.flow.WriterContext;
import io.millrace.api.setting.OutputFile;
import io.millrace.script.Execution;
import io.millrace.script.compile.CompiledScript;
import java.io.OutputStream;
import java.nio.file.Path;

/** Hands a script the rows that reach a destination, in order. */
public final class DestinationRun extends ScriptRun implements DestinationPlan.Writer<Batch> {
    private final WriterContext context;

    /** Runs none of the script's code yet. */
    public DestinationRun(
            CompiledScript<ComponentScript> code, Layout layout, Execution execution, WriterContext context) {
        super(code, layout, execution);
        this.context = context;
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
        int position = 0;
        try {
            for (; position < batch.size(); position++) {
                row.moveTo(position);
                script.dispatch();
            }
        } catch (Exception thrown) {
            throw outlet.halt(new RowException(position, Cell.BadValue.columnOf(thrown), reasonFor(thrown), thrown));
        } finally {
            row.moveTo(Cursor.NO_ROW);
        }
    }

    @Override
    public void prepare() {
        call(null, ComponentScript::finish);
    }

    @Override
    public void close() {
        if (hasStarted()) {
            call(null, ComponentScript::dispose);
        }
    }
}

package io.millrace.core.dataflow;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.flow.WriterContext;
import io.millrace.api.setting.OutputFile;
import io.millrace.core.staging.Staging;
import java.io.OutputStream;

/** What one component sees while rows move. */
record ComponentContext(Events events, Cancellation cancellation, int chunkBytes, Staging staging)
        implements WriterContext {
    @Override
    public OutputStream stage(OutputFile file) {
        return staging.open(file.path());
    }
}

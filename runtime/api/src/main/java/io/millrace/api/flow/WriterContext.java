package io.millrace.api.flow;

import io.millrace.api.setting.OutputFile;
import java.io.OutputStream;

/** What a destination's writer can reach. Millrace implements it. */
public interface WriterContext extends FlowContext {
    /**
     * Returns an unbuffered stream whose bytes replace the file, in one step, once the whole data flow has succeeded;
     * otherwise the file is untouched. A missing folder is created. Closing the stream is optional, and a failed write
     * throws a {@link io.millrace.api.MillraceException} that names the file.
     */
    OutputStream stage(OutputFile file);
}

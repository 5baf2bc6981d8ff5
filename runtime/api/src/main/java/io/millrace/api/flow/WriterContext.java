package io.millrace.api.flow;

import io.millrace.api.setting.OutputFile;
import java.io.OutputStream;
import java.nio.file.Path;

/** What a destination's writer can reach. Millrace implements it. */
public interface WriterContext extends FlowContext {
    /**
     * Returns an unbuffered stream whose bytes replace the file, in one step, once the whole data flow has succeeded;
     * otherwise the file is untouched. A missing folder is created. Closing the stream is optional, and a failed write
     * throws a {@link io.millrace.api.MillraceException} that names the file.
     */
    OutputStream stage(OutputFile file);

    /**
     * As {@link #stage}, for bytes that are added to the end of the file. Nobody sees them before the commit. Until then the caller
     * may read the file's old content, which no other data flow can change.
     */
    OutputStream stageAppend(OutputFile file);

    /**
     * Returns an empty folder that takes the place of the {@linkplain PartFiles#folder folder of parts} once the whole data flow
     * has succeeded. One that holds other files than parts is refused. What is put beside the returned folder is deleted.
     */
    default Path stageFolder(OutputFile folder) {
        throw new UnsupportedOperationException("Only the process that runs the package stages a folder");
    }

    /**
     * Returns whether the user wants the rows committed even if the data flow fails. The flow's databases are then rolled back
     * before this writer prepares, so it must hold its rows, and ask for its database, until then.
     */
    boolean isKeptOnFailure();
}

package io.millrace.core.checkpoint;

import io.millrace.core.model.StepPath;
import java.nio.file.Path;

/**
 * Where a run keeps its checkpoint, and where it starts.
 *
 * @param folder that of all the user's checkpoints
 * @param resume whether to continue the latest run of this package and environment, if that failed or was killed
 * @param from the task to run again with all that follows it, whatever has changed; or the package, for no such task
 */
public record Start(Path folder, Path packageFile, boolean resume, StepPath from) {
    public boolean continues() {
        return resume || !from.isPackage();
    }
}

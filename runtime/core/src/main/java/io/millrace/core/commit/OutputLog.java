package io.millrace.core.commit;

import io.millrace.api.MillraceException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where one execution of a step says what it uses and writes, so that no retry or resume builds on what is no longer there. */
public interface OutputLog {
    /** For what is no step of a run. */
    OutputLog NONE = new OutputLog() {};

    /**
     * Notes that the step borrows a connection. Throws {@link MillraceException} if it may need a table that has been replaced.
     *
     * @param files those that hold the database, and so no longer count as inputs
     */
    default void willUse(String database, List<Path> files) {}

    default void willWrite(String database, String table, boolean replacesAll) {}

    default void willWrite(Path file, boolean replacesAll) {}

    /** Returns whether the run has replaced or removed a file since an earlier try of the step wrote it. */
    default boolean isGone(Path file) {
        return false;
    }

    /**
     * Returns a file that the step's transaction has written anew after its rollback, with other content.
     *
     * @param any whether the step may have read any file, and not just those that it names
     */
    default Optional<String> changedInput(boolean any) {
        return Optional.empty();
    }
}

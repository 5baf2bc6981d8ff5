package io.millrace.api.task;

import java.nio.file.Path;

/** One step of {@link TaskContext#changeFiles}. Paths are absolute, and a link at the end of one is not followed. */
public sealed interface FileChange {
    /**
     * Moves a file, link or folder, and creates the folders on the way. A folder can be moved only within its file system, and to a
     * path that is free.
     *
     * @param overwrite whether a file or link at the target is replaced; otherwise that is an error
     */
    record Move(Path source, Path target, boolean overwrite) implements FileChange {}

    /** Deletes a file, a link or an empty folder. */
    record Delete(Path path) implements FileChange {}

    /** Creates a folder with those above it, unless it exists. */
    record CreateFolder(Path path) implements FileChange {}
}

package io.millrace.api;

import java.nio.file.Path;

/**
 * Files that a step reads.
 *
 * @param path one file, or the folder that holds them
 * @param pattern a {@link NamePattern} for their names, if the path is a folder
 * @param subfolders whether those in the folders below count too
 */
public record FileSet(Path path, String pattern, boolean subfolders) {
    /** Returns one file, or all that a folder holds. */
    public static FileSet of(Path path) {
        return new FileSet(path, "*", true);
    }
}

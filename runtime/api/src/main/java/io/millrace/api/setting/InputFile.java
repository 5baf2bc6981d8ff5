package io.millrace.api.setting;

import java.nio.file.Path;

/**
 * A setting that names a file to read.
 *
 * @param path absolute, or empty while the user has not chosen one
 */
public record InputFile(Path path) {
    /** Returns whether the user has chosen a file. */
    public boolean isSet() {
        return path.isAbsolute();
    }
}

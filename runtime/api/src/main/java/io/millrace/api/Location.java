package io.millrace.api;

import java.nio.file.Path;
import java.util.List;

/**
 * Where the package of a step lies. All paths are absolute.
 *
 * @param projectFolder the folder with {@code project.json}, or for a lone package its own
 * @param libraries the folders whose JARs a plugin may load now, which need not exist: the project's {@code lib}, in a run or
 *     once the user trusts it, and then the user's own
 */
public record Location(Path packageFolder, Path projectFolder, List<Path> libraries) {
    /** Makes one with no libraries. */
    public Location(Path packageFolder, Path projectFolder) {
        this(packageFolder, projectFolder, List.of());
    }
}

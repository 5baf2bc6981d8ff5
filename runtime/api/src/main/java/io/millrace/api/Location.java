package io.millrace.api;

import java.nio.file.Path;

/**
 * Where the package of a step lies. Both paths are absolute.
 *
 * @param projectFolder the folder with {@code project.json}, or for a lone package its own
 */
public record Location(Path packageFolder, Path projectFolder) {}

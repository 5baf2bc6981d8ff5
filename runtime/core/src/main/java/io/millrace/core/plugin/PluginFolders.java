package io.millrace.core.plugin;

import java.util.List;
import java.util.Optional;

/**
 * Where plugins come from, for one package.
 *
 * @param untrusted the project's folder, if it holds JARs that may not be loaded yet
 */
public record PluginFolders(List<TasksFolder> allowed, Optional<TasksFolder> untrusted) {
    public static final PluginFolders NONE = new PluginFolders(List.of(), Optional.empty());
}

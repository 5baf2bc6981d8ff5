package io.millrace.core.history;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.results.RunSnapshot;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.ProjectFile;
import java.nio.file.Path;

/** All that the history has of one run, with the package and its project as they were run. */
public record PastRun(RunSummary summary, RunSnapshot results, String packageJson, String projectJson, Path folder) {
    /** Reads the package, or throws {@link io.millrace.api.MillraceException}. It touches no file. */
    public PackageDefinition definition() {
        return PackageFile.parse(folder, packageJson)
                .withProject(projectJson.isEmpty() ? null : ProjectFile.parse(folder, projectJson));
    }
}

package io.millrace.designer.workspace;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.ProjectFile;
import org.jspecify.annotations.Nullable;

/**
 * The two files as they were last read or written, each with the state that it holds. They are saved apart.
 *
 * @param alone the package without its project, or null if every state counts as changed
 */
record OnDisk(
        @Nullable PackageFile file,
        @Nullable PackageDefinition alone,
        @Nullable ProjectFile projectFile,
        @Nullable Project project) {
    /** Takes the state that is not worth saving. */
    static OnDisk nothing(@Nullable PackageDefinition blank) {
        return new OnDisk(null, blank, null, null);
    }

    static OnDisk of(PackageFile file) {
        PackageDefinition read = file.definition();
        return new OnDisk(file, read.withProject(null), file.projectFile().orElse(null), read.project());
    }

    OnDisk withPackage(PackageFile written, PackageDefinition state) {
        return new OnDisk(written, state.withProject(null), projectFile, project);
    }

    OnDisk withProjectOf(OnDisk other) {
        return new OnDisk(file, alone, other.projectFile, other.project);
    }

    OnDisk withProject(ProjectFile written, Project state) {
        return new OnDisk(file, alone, written, state);
    }
}

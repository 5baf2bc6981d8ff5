package io.millrace.designer.project;

import io.millrace.api.MillraceException;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.model.StoredPaths;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.ProjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Creates projects and their packages, never in the place of anything. All slow, and all throw {@link MillraceException}. */
final class ProjectFolders {
    static final String FIRST_PACKAGE = "Main";

    private ProjectFolders() {}

    /** Creates a project in a new or empty folder of its name, and returns the file of its first package. */
    static Path createProject(Path parent, String name) {
        Path folder = resolve(parent, name, "");
        try {
            if (Files.exists(folder) && !isEmptyFolder(folder)) {
                throw new MillraceException(folder + " already exists. Choose another name or place.");
            }
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw MillraceException.cannot("create", folder, e);
        }
        ProjectFile.write(Project.empty(folder, name));
        return createPackage(folder, FIRST_PACKAGE);
    }

    private static boolean isEmptyFolder(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.findAny().isEmpty();
        }
    }

    static Path createPackage(Path folder, String name) {
        Path file = resolve(folder, name, ".json");
        if (Files.exists(file)) {
            throw new MillraceException(file.getFileName() + " already exists. Choose another name.");
        }
        return PackageFile.write(file, PackageDefinition.empty(name)).path();
    }

    /** Keeps to names that every system can hold, since projects are shared. */
    private static Path resolve(Path folder, String name, String suffix) {
        Names.check(name, "/\\:*?\"<>|", "file", List.of());
        if (name.endsWith(".")) {
            throw new MillraceException("A name cannot end with a full stop.");
        }
        return StoredPaths.resolve(name + suffix, folder);
    }
}

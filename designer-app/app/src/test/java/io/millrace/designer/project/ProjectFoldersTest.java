package io.millrace.designer.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.model.Project;
import io.millrace.core.store.PackageFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectFoldersTest {
    @TempDir
    private Path folder;

    @Test
    void aNewProjectHoldsAFirstPackageAndNothingReplacesEither() {
        Path first = ProjectFolders.createProject(folder, "Sales");

        assertThat(PackageFile.read(first).definition().project())
                .isEqualTo(Project.empty(folder.resolve("Sales"), "Sales"));
        assertThatThrownBy(() -> ProjectFolders.createProject(folder, "Sales")).hasMessageContaining("already exists");
        assertThatThrownBy(() -> ProjectFolders.createPackage(first.getParent(), "Main"))
                .hasMessageContaining("already exists");
        assertThatThrownBy(() -> ProjectFolders.createPackage(first.getParent(), "project"))
                .hasMessageContaining("not a name that a package can have");
    }

    @Test
    void aNameThatIsNoPlainFileNameCreatesNothing() {
        for (String name : List.of("", "..", "a/b", "a\\b", "what?")) {
            assertThatThrownBy(() -> ProjectFolders.createProject(folder, name))
                    .hasMessageStartingWith("A name cannot");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anOpenPackageThatHasChangedOrGoneOnDiskMustNotMove(@TempDir Path jobs) throws IOException {
        PackageFile open = PackageFile.read(ProjectFolders.createPackage(jobs, "Nightly"));
        ProjectFolders.requireUnchanged(open);

        Files.writeString(open.path(), "{\"format\": 1}");
        assertThatThrownBy(() -> ProjectFolders.requireUnchanged(open)).hasMessageContaining("Nightly.json is open");
        Files.delete(open.path());
        assertThatThrownBy(() -> ProjectFolders.requireUnchanged(open)).hasMessageContaining("Nightly.json is open");
    }
}

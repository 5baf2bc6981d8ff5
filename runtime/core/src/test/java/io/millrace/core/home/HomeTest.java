package io.millrace.core.home;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.plugin.TasksFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
    @TempDir
    Path folder;

    private Home home() {
        return new Home(folder.resolve("state"), folder.resolve("built-in"), folder.resolve("examples"));
    }

    private Path project(String name) throws IOException {
        Files.createFile(
                Files.createDirectories(folder.resolve(name).resolve("tasks")).resolve("a.jar"));
        return folder.resolve(name);
    }

    private boolean loadsOnOpening(Path project) {
        return home().foldersToOpen(project).allowed().contains(TasksFolder.ofProject(project));
    }

    @Test
    void aProjectsPluginsLoadToRunButOpenOnlyOnceTrusted() throws IOException {
        Path project = project("p");
        assertThat(home().foldersToRun(project).allowed()).contains(TasksFolder.ofProject(project));
        assertThat(home().foldersToOpen(project).untrusted()).contains(TasksFolder.ofProject(project));
        assertThat(loadsOnOpening(project)).isFalse();
        assertThat(home().state()).doesNotExist();
        home().trust(project);
        assertThat(loadsOnOpening(project)).isTrue();
        assertThat(loadsOnOpening(project("p/inner"))).isFalse();
        assertThat(loadsOnOpening(project("p2"))).isFalse();
    }

    @Test
    void theExamplesAreTrustedAndTheirNeighboursAreNot() throws IOException {
        assertThat(loadsOnOpening(project("examples/hello"))).isTrue();
        assertThat(loadsOnOpening(project("examples2"))).isFalse();
        assertThat(loadsOnOpening(project("examples/../other"))).isFalse();
    }

    @Test
    void aProjectsLibrariesAreOfferedOnOpeningOnlyOnceTrusted() throws IOException {
        Path library = Files.createDirectories(folder.resolve("p/lib"));
        Path own = home().state().resolve("lib");
        assertThat(home().foldersToOpen(library.getParent()).libraries()).containsExactly(own);
        home().trust(library.getParent());
        assertThat(home().foldersToOpen(library.getParent()).libraries()).containsExactly(library, own);
    }

    @Test
    void aFolderWithoutJarsNeedsNoTrust() {
        assertThat(home().foldersToOpen(folder).untrusted()).isEmpty();
    }
}

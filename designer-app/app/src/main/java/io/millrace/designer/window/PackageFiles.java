package io.millrace.designer.window;

import io.millrace.api.MillraceException;
import io.millrace.core.model.Project;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.ProjectFile;
import io.millrace.designer.project.ProjectDialogs;
import io.millrace.designer.run.Runner;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.widget.FileDialogs;
import io.millrace.designer.workspace.PluginWatcher;
import io.millrace.designer.workspace.Workspace;
import java.awt.Component;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** New, Open and Save, with the questions that keep them from losing anything. Files are touched off the event thread. */
final class PackageFiles {
    private final Component window;
    private final Workspace workspace;
    private final PluginWatcher plugins;
    private final Runner runner;
    private final Saving saving;

    PackageFiles(Component window, Workspace workspace, PluginWatcher plugins, Runner runner) {
        this.window = window;
        this.workspace = workspace;
        this.plugins = plugins;
        this.runner = runner;
        this.saving = new Saving(window, workspace);
    }

    void startNew() {
        whenReleased(workspace::startNew);
    }

    void chooseAndOpen(Path folder) {
        whenReleased(() -> FileDialogs.in(folder, "Open a Package")
                .of("Packages", "json")
                .open(window)
                .ifPresent(this::open));
    }

    void newProject() {
        // Beside the present project, since a project inside another is rarely meant.
        Path place = workspace
                .project()
                .map(project -> project.folder().getParent())
                .orElse(workspace.configurer().folder());
        whenReleased(() -> ProjectDialogs.newProject(window, place, this::open));
    }

    /** Does nothing for a package that is in no project. */
    void newPackageInProject() {
        workspace
                .project()
                .ifPresent(project -> whenReleased(() -> ProjectDialogs.newPackage(window, project, this::open)));
    }

    /** Opens a package; or, given a project's folder or file, its first package or else a new one. It asks nothing. */
    void open(Path path) {
        Background.once(
                () -> read(path.toAbsolutePath().normalize()),
                Runnable::run,
                failure -> Dialogs.error(window, "The package cannot be opened", failure));
    }

    /** Does the slow part of opening, and returns the rest. */
    private Runnable read(Path path) {
        if (path.endsWith(Project.FILE_NAME)) {
            return readProject(Objects.requireNonNull(path.getParent()));
        }
        return Files.isDirectory(path) ? readProject(path) : opening(PackageFile.read(path));
    }

    private Runnable readProject(Path folder) {
        ProjectFile project = ProjectFile.around(folder)
                .filter(found -> found.project().folder().equals(folder))
                .orElseThrow(() -> new MillraceException(folder + " is not a Millrace project, which has a "
                        + Project.FILE_NAME + " with a \"format\". Open a package's file, or use File > New Project."));
        return project.packages().stream()
                .flatMap(file -> readIfPackage(file).stream())
                .findFirst()
                .map(this::opening)
                .orElseGet(() -> {
                    PluginCatalog catalog = plugins.load(folder);
                    return () -> workspace.startNewIn(project, catalog);
                });
    }

    /** A project may hold JSON files that are data, and one broken package must not lock the user out of the rest. */
    private static Optional<PackageFile> readIfPackage(Path file) {
        try {
            return Optional.of(PackageFile.read(file));
        } catch (MillraceException e) {
            return Optional.empty();
        }
    }

    private Runnable opening(PackageFile file) {
        PluginCatalog catalog = plugins.load(file.projectFolder());
        return () -> workspace.open(file, catalog);
    }

    /** Runs the action once the open package may go: its run has ended, and its changes are saved or given up. */
    void whenReleased(Runnable action) {
        workspace.finishTyping();
        if (runner.isRunning()) {
            if (Dialogs.ask(window, "Stop the run?", "The package is still running.", "Keep Running", "Stop")
                    .equals("Stop")) {
                runner.stop();
                runner.whenIdle(() -> whenReleased(action));
            }
        } else if (!workspace.isDirty()) {
            action.run();
        } else {
            String name = workspace.definition().name();
            String subject = !workspace.isProjectDirty()
                    ? name + " has"
                    : workspace.isPackageDirty() ? name + " and its project have" : "The project of " + name + " has";
            String question = subject + " changes that are not saved.";
            switch (Dialogs.ask(window, "Save the changes?", question, "Don't Save", "Cancel", "Save")) {
                case "Save" -> save(action);
                case "Don't Save" -> action.run();
                default -> {}
            }
        }
    }

    void save(Runnable afterwards) {
        saving.save(afterwards);
    }

    void saveAs(Runnable afterwards) {
        saving.saveAs(afterwards);
    }
}

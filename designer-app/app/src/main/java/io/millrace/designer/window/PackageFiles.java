package io.millrace.designer.window;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.store.PackageFile;
import io.millrace.designer.run.Runner;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Dialogs;
import io.millrace.designer.widget.FileDialogs;
import io.millrace.designer.workspace.PluginWatcher;
import io.millrace.designer.workspace.Workspace;
import java.awt.Component;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** New, Open and Save, with the questions that keep them from losing anything. Files are touched off the event thread. */
final class PackageFiles {
    private final Component window;
    private final Workspace workspace;
    private final PluginWatcher plugins;
    private final Runner runner;

    private record Opened(PackageFile file, PluginCatalog catalog) {}

    PackageFiles(Component window, Workspace workspace, PluginWatcher plugins, Runner runner) {
        this.window = window;
        this.workspace = workspace;
        this.plugins = plugins;
        this.runner = runner;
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

    void open(Path path) {
        Background.once(
                () -> {
                    PackageFile file = PackageFile.read(path.toAbsolutePath());
                    return new Opened(file, plugins.load(file.projectFolder()));
                },
                opened -> workspace.open(opened.file(), opened.catalog()),
                failure -> Dialogs.error(window, "The package cannot be opened", failure));
    }

    /** Runs the action once the open package may go: its run has ended, and its changes are saved or given up. */
    void whenReleased(Runnable action) {
        if (runner.isRunning()) {
            if (Dialogs.ask(window, "Stop the run?", "The package is still running.", "Keep Running", "Stop")
                    .equals("Stop")) {
                runner.stop();
                runner.whenIdle(() -> whenReleased(action));
            }
        } else if (!workspace.isDirty()) {
            action.run();
        } else {
            String question = workspace.definition().name() + " has changes that are not saved.";
            switch (Dialogs.ask(window, "Save the changes?", question, "Don't Save", "Cancel", "Save")) {
                case "Save" -> save(action);
                case "Don't Save" -> action.run();
                default -> {}
            }
        }
    }

    void save(Runnable afterwards) {
        Optional<PackageFile> file = workspace.file();
        if (file.isEmpty()) {
            saveAs(afterwards);
        } else if (!workspace.isDirty()) {
            // An unedited package is never rewritten, unless its file has gone.
            Background.once(
                    () -> Files.exists(file.get().path()),
                    exists -> {
                        if (exists) {
                            afterwards.run();
                        } else {
                            write(file.get().path(), afterwards);
                        }
                    },
                    this::refuse);
        } else {
            Background.once(
                    file.get()::hasChangedOnDisk,
                    changed -> saveOver(file.get().path(), changed, afterwards),
                    this::refuse);
        }
    }

    private void saveOver(Path path, boolean changedOnDisk, Runnable afterwards) {
        String answer = !changedOnDisk
                ? "Overwrite"
                : Dialogs.ask(
                        window,
                        "The file has changed on disk",
                        path + " was changed by something else after you opened it.",
                        "Overwrite",
                        "Cancel",
                        "Save As...");
        if (answer.equals("Overwrite")) {
            write(path, afterwards);
        } else if (answer.equals("Save As...")) {
            saveAs(afterwards);
        }
    }

    void saveAs(Runnable afterwards) {
        Path folder = workspace.configurer().folder();
        String name = workspace.definition().name().replaceAll("[^\\p{L}\\p{N} ._-]", "_") + ".json";
        FileDialogs.in(folder, "Save the Package")
                .of("Packages", "json")
                .proposing(workspace.file().map(PackageFile::path).orElse(folder.resolve(name)))
                .save(window)
                .map(chosen -> chosen.toString().toLowerCase(Locale.ROOT).endsWith(".json")
                        ? chosen
                        : Path.of(chosen + ".json"))
                .ifPresent(path -> Background.once(
                        () -> Files.exists(path),
                        exists -> {
                            if (!exists
                                    || Dialogs.ask(
                                                    window,
                                                    "Replace the file?",
                                                    path + " already exists.",
                                                    "Replace",
                                                    "Cancel")
                                            .equals("Replace")) {
                                write(path, afterwards);
                            }
                        },
                        this::refuse));
    }

    private void write(Path path, Runnable afterwards) {
        int opening = workspace.opening();
        Optional<FirstSave> first = workspace.file().isPresent()
                ? Optional.empty()
                : Optional.of(new FirstSave(
                        workspace.catalog(), workspace.configurer().folder(), path));
        PackageDefinition state =
                first.map(change -> change.apply(workspace.definition())).orElse(workspace.definition());
        Background.once(
                () -> PackageFile.write(path, state),
                written -> {
                    if (opening == workspace.opening()) {
                        first.ifPresent(change -> workspace.rewriteHistory(change::apply));
                        workspace.markSaved(written, state);
                        workspace.notice("Saved " + path + ".");
                        afterwards.run();
                    }
                },
                this::refuse);
    }

    private void refuse(String why) {
        Dialogs.error(window, "The package was not saved", why);
    }
}

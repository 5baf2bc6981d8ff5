package io.millrace.designer.window;

import io.millrace.core.store.PackageFile;
import io.millrace.designer.project.ProjectPane;
import io.millrace.designer.widget.Background;
import io.millrace.designer.workspace.References;
import io.millrace.designer.workspace.Workspace;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps the tabs in step with what is done in the project's tree. */
record ProjectActions(OpenPackages packages, PackageFiles files) implements ProjectPane.Actions {
    @Override
    public void open(Path packageFile) {
        files.open(packageFile);
    }

    @Override
    public void newProject() {
        files.newProject();
    }

    @Override
    public void renamePackage(Path from, Path to) {
        files.open(from, () -> new References(packages.front().workspace()).renameFile(to));
    }

    @Override
    public void folderMoved(Path from, Path to) {
        Workspace front = packages.front().workspace();
        Map<Workspace, Path> moved = new LinkedHashMap<>();
        for (OpenPackage open : packages.all()) {
            open.workspace()
                    .file()
                    .filter(file -> file.path().startsWith(from))
                    .ifPresent(file -> moved.put(open.workspace(), to.resolve(from.relativize(file.path()))));
        }
        Background.once(
                () -> {
                    Map<Workspace, PackageFile> read = new LinkedHashMap<>();
                    moved.forEach((workspace, path) -> read.put(workspace, PackageFile.read(path)));
                    return read;
                },
                read -> {
                    read.forEach(Workspace::markMoved);
                    new References(front).followFolder(from, to);
                },
                front::notice);
    }

    /** A tab with anything to lose stays, and says that its file has gone. So does the last, which keeps the project open. */
    @Override
    public void deleted(Path path) {
        for (OpenPackage open : packages.all()) {
            Workspace workspace = open.workspace();
            if (workspace.file().filter(file -> file.path().startsWith(path)).isPresent()
                    && !workspace.isPackageDirty()
                    && !workspace.hasUnappliedText()
                    && !open.runner().isRunning()
                    && packages.all().stream()
                            .anyMatch(other ->
                                    !other.equals(open) && other.workspace().sharesProjectWith(workspace))) {
                files.close(open);
            }
        }
    }
}

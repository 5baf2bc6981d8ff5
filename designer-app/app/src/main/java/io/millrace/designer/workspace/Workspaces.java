package io.millrace.designer.workspace;

import io.millrace.core.home.Home;
import io.millrace.core.model.Project;
import io.millrace.core.plugin.PluginCatalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The packages that are open in one window. Those of one project always have the same state of it. Event thread only. */
public final class Workspaces {
    private final Home home;
    private final Path untitledFolder;
    private final PluginCatalog catalog;
    private final Map<Workspace, Membership> open = new LinkedHashMap<>();
    private final List<Consumer<Workspace>> listeners = new ArrayList<>();

    /** Changes when a workspace gets another package, or its package another project. */
    private record Membership(int opening, Optional<Path> project) {
        static Membership of(Workspace workspace) {
            return new Membership(workspace.opening(), workspace.project().map(Project::folder));
        }
    }

    /** Takes the folder and the plugins of a package that has no file yet. */
    public Workspaces(Home home, Path untitledFolder, PluginCatalog catalog) {
        this.home = home;
        this.untitledFolder = untitledFolder;
        this.catalog = catalog;
    }

    public void onAdded(Consumer<Workspace> listener) {
        listeners.add(listener);
    }

    /** Adds a workspace with an empty package. */
    public Workspace add() {
        Workspace added = new Workspace(home, untitledFolder, catalog);
        open.put(added, Membership.of(added));
        added.onChange(() -> shareProject(added));
        listeners.forEach(listener -> listener.accept(added));
        return added;
    }

    public void remove(Workspace closed) {
        open.remove(closed);
    }

    public Optional<Workspace> holding(Path file) {
        return open.keySet().stream()
                .filter(workspace -> workspace
                        .file()
                        .filter(held -> held.path().equals(file.normalize()))
                        .isPresent())
                .findFirst();
    }

    /** Returns the other open packages of a package's project. */
    List<Workspace> beside(Workspace workspace) {
        return open.keySet().stream()
                .filter(other -> !other.equals(workspace) && other.sharesProjectWith(workspace))
                .toList();
    }

    private void shareProject(Workspace changed) {
        Membership now = Membership.of(changed);
        Membership before = open.replace(changed, now);
        List<Workspace> others = beside(changed);
        if (before == null || others.isEmpty()) {
            return;
        }
        // A newcomer has only read the file, unless it brings work that was recovered.
        if (!now.equals(before) && !changed.isProjectDirty()) {
            changed.takeProjectFrom(others.get(0));
        } else {
            others.forEach(other -> other.takeProjectFrom(changed));
        }
    }
}

package io.millrace.designer.workspace;

import io.millrace.core.home.Home;
import io.millrace.core.model.Project;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.store.PackageFile;
import io.millrace.core.store.ProjectFile;
import io.millrace.core.usage.Calls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The packages that are open in one window. Those of one project always have the same state of it. Event thread only. */
public final class Workspaces {
    private final Home home;
    private final Path untitledFolder;
    private final PluginCatalog catalog;
    private final Map<Workspace, Membership> open = new LinkedHashMap<>();
    private final Map<Workspace, PackageFile> files = new HashMap<>();
    private final List<Consumer<Workspace>> listeners = new ArrayList<>();
    private final ProjectListing listing = new ProjectListing();
    private BiConsumer<Path, StepPath> opener = (file, step) -> {};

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

    /** Takes what brings a package to the front, at a step, when a pane asks for that. */
    public void onOpenRequest(BiConsumer<Path, StepPath> action) {
        opener = action;
    }

    void requestOpen(Path file, StepPath step) {
        opener.accept(file, step);
    }

    public ProjectListing listing() {
        return listing;
    }

    /** Adds a workspace with an empty package. */
    public Workspace add() {
        Workspace added = new Workspace(home, untitledFolder, catalog);
        added.joinWindow(this);
        open.put(added, Membership.of(added));
        added.onChange(() -> shareProject(added));
        added.onChange(() -> recheckCallers(added));
        listeners.forEach(listener -> listener.accept(added));
        return added;
    }

    public void remove(Workspace closed) {
        open.remove(closed);
        files.remove(closed);
    }

    /** Finds a package by its file, or by the name that this gets at the next save. */
    public Optional<Workspace> holding(Path file) {
        Optional<Path> wanted = Optional.of(file.normalize());
        return open.keySet().stream()
                .filter(workspace -> workspace.place().equals(wanted)
                        || workspace.file().map(PackageFile::path).equals(wanted))
                .findFirst();
    }

    /** Returns the other open packages of a package's project. */
    List<Workspace> beside(Workspace workspace) {
        return open.keySet().stream()
                .filter(other -> !other.equals(workspace) && other.sharesProjectWith(workspace))
                .toList();
    }

    /** A call is validated against the called package's file. */
    private void recheckCallers(Workspace changed) {
        changed.file().ifPresent(file -> {
            if (open.containsKey(changed) && !file.equals(files.put(changed, file))) {
                List.copyOf(open.keySet()).stream()
                        .filter(other -> !new Calls(
                                        other.definition(), other.configurer().folder())
                                .to(file.path())
                                .isEmpty())
                        .forEach(caller -> caller.revalidate(false));
            }
        });
    }

    private void shareProject(Workspace changed) {
        Membership now = Membership.of(changed);
        Membership before = open.replace(changed, now);
        List<Workspace> others = beside(changed);
        if (before == null || others.isEmpty()) {
            return;
        }
        if (now.equals(before)) {
            others.forEach(other -> other.takeProjectFrom(changed));
        } else {
            admit(changed, others.get(0));
        }
    }

    /** A newcomer has only read the project's file, unless it brings work that was recovered. */
    private static void admit(Workspace newcomer, Workspace member) {
        Project brought = newcomer.project().orElseThrow();
        Optional<Project> stored = newcomer.projectFile().map(ProjectFile::project);
        newcomer.takeProjectFrom(member);
        newcomer.setDefinition(
                null,
                newcomer.definition().updateProject(shared -> ProjectMerge.of(stored.orElse(shared), brought, shared)));
    }
}

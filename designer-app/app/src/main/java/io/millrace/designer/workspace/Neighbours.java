package io.millrace.designer.workspace;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Project;
import io.millrace.core.store.PackageFile;
import io.millrace.core.usage.Mention;
import io.millrace.core.usage.SharedRename;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The other packages of one package's project: as they are in their tabs, or else in their files. The files are read on the event
 * thread, since no edit may come between a rename and the packages that follow it.
 */
final class Neighbours {
    private final Workspace origin;
    private final List<Neighbour> all = new ArrayList<>();
    private final List<Path> unread = new ArrayList<>();

    /** Asking for the workspace gives the package a tab, if it has none. */
    private record Neighbour(
            boolean hasTab,
            Optional<Path> file,
            Path folder,
            PackageDefinition definition,
            Supplier<Workspace> workspace) {}

    Neighbours(Workspace origin) {
        this.origin = origin;
        origin.window().ifPresent(window -> origin.project().ifPresent(project -> gather(window, project)));
    }

    private void gather(Workspaces window, Project project) {
        for (Workspace open : window.beside(origin)) {
            all.add(new Neighbour(true, open.place(), open.configurer().folder(), open.definition(), () -> open));
        }
        for (Path path : storedPackages(window, project)) {
            if (window.holding(path).isEmpty()) {
                try {
                    PackageFile file = PackageFile.read(path);
                    all.add(new Neighbour(
                            false,
                            Optional.of(path),
                            file.folder(),
                            file.definition().withProject(project),
                            () -> {
                                Workspace added = window.add();
                                added.open(file, origin.catalog());
                                return added;
                            }));
                } catch (MillraceException e) {
                    unread.add(path);
                }
            }
        }
    }

    private List<Path> storedPackages(Workspaces window, Project project) {
        try {
            ProjectListing.Contents contents = window.listing().list(project.folder());
            unread.addAll(contents.partial());
            return contents.packages();
        } catch (MillraceException e) {
            unread.add(project.folder());
            return List.of();
        }
    }

    /** Takes what searches a package that lies in a folder. */
    List<Findings.Elsewhere> search(BiFunction<PackageDefinition, Path, List<Mention>> finder) {
        List<Findings.Elsewhere> found = new ArrayList<>();
        for (Neighbour other : all) {
            for (Mention place : finder.apply(other.definition(), other.folder())) {
                found.add(new Findings.Elsewhere(
                        other.definition(),
                        place,
                        () -> other.file().ifPresent(file -> origin.requestOpen(file, place.step()))));
            }
        }
        return found;
    }

    /** Throws {@link MillraceException} if a package cannot follow. */
    void check(SharedRename rename) {
        all.forEach(other -> rename.check(other.definition(), other.folder(), origin.catalog()));
    }

    /** Changes each package that refers to what was renamed, in a tab and not in its file, and says so. */
    void follow(SharedRename rename) {
        int changed = 0;
        for (Neighbour other : all) {
            UnaryOperator<PackageDefinition> change = state -> rename.apply(state, other.folder(), origin.catalog());
            boolean refers = !change.apply(other.definition()).equals(other.definition());
            // An open package may also refer to it in a state that undo can bring back.
            if (refers || other.hasTab()) {
                other.workspace().get().follow(change);
            }
            changed += refers ? 1 : 0;
        }
        if (changed > 0 || !unread.isEmpty()) {
            origin.notice("Changed " + Wording.count(changed, "other package") + " too."
                    + (changed > 0 ? " Use File > Save All." : "") + caveat());
        }
    }

    /** Returns a sentence, after a space, on what could not be searched; or "". */
    String caveat() {
        return unread.isEmpty()
                ? ""
                : unread.stream()
                        .map(path -> String.valueOf(path.getFileName()))
                        .collect(Collectors.joining(", ", " Could not be read: ", "."));
    }
}

package io.millrace.designer.workspace;

import io.millrace.api.Wording;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.store.PackageFile;
import io.millrace.core.usage.Calls;
import io.millrace.core.usage.Mention;
import io.millrace.core.usage.SharedRename;
import io.millrace.core.usage.Symbol;
import io.millrace.core.usage.Usages;
import java.nio.file.Path;
import java.util.List;

/** Finds what refers to something, in a package and in the others of its project, and keeps that right through a rename. */
public record References(Workspace workspace) {
    public void find(Symbol symbol) {
        List<Mention> places = usagesIn(workspace.definition()).of(symbol);
        String name = Wording.quote(symbol.plainName());
        if (!isShared(symbol) || workspace.project().isEmpty()) {
            show(name, "package", new Findings("", places));
            return;
        }
        Neighbours others = new Neighbours(workspace);
        List<Findings.Elsewhere> elsewhere =
                others.search((other, folder) -> symbol.owner().isPackage()
                        ? new Calls(other, folder).naming(workspace.place().orElseThrow(), symbol)
                        : ownUses(other, symbol));
        show(name, "project", new Findings(others.caveat(), places, elsewhere));
    }

    /** Lists the tasks of the project that call the package in a file. */
    public void findCallers(Path file) {
        Neighbours others = new Neighbours(workspace);
        show(
                Wording.quote(String.valueOf(file.getFileName())),
                "project",
                new Findings(
                        others.caveat(),
                        new Calls(workspace.definition(), workspace.configurer().folder()).to(file),
                        others.search((other, folder) -> new Calls(other, folder).to(file))));
    }

    private void show(String name, String scope, Findings found) {
        int count = found.places().size() + found.elsewhere().size();
        String heading = count == 0
                ? "Nothing in this " + scope + " uses " + name + "."
                : name + " is used in " + Wording.count(count, "place") + ".";
        workspace.show(new Findings(heading + found.heading(), found.places(), found.elsewhere()));
    }

    /** Returns whether another package can name it. */
    private boolean isShared(Symbol symbol) {
        return symbol.owner().equals(StepPath.PROJECT)
                || (symbol.owner().isPackage()
                        && symbol.kind() == Mention.Kind.VARIABLE
                        && workspace.place().isPresent());
    }

    /** Leaves out those in the project's file, which every package would list again. */
    private List<Mention> ownUses(PackageDefinition other, Symbol symbol) {
        return usagesIn(other).of(symbol).stream()
                .filter(place -> !place.step().isWithin(StepPath.PROJECT))
                .toList();
    }

    private Usages usagesIn(PackageDefinition definition) {
        return new Usages(definition, workspace.catalog());
    }

    /**
     * Returns a package in which a declaration was renamed with its uses following, and lists the code that may need the same; or
     * throws {@link io.millrace.api.MillraceException}.
     */
    public PackageDefinition follow(PackageDefinition before, PackageDefinition renamed, Symbol old, Symbol now) {
        if (old.equals(now)) {
            return renamed;
        }
        Usages usages = usagesIn(before);
        PackageDefinition followed = usages.follow(renamed, old, now);
        List<Findings.Elsewhere> elsewhere = List.of();
        if (old.owner().equals(StepPath.PROJECT)) {
            SharedRename rename = new SharedRename.InProject(old, now);
            Neighbours others = new Neighbours(workspace);
            others.check(rename);
            elsewhere = others.search((other, folder) -> inCode(ownUses(other, old)));
            workspace.announce(followed, rename);
        } else if (isShared(old)) {
            followed = announcing(
                    followed, new SharedRename.InPackage(workspace.place().orElseThrow(), old, now));
        }
        review(Wording.quote(old.plainName()), inCode(usages.of(old)), elsewhere);
        return followed;
    }

    private static List<Mention> inCode(List<Mention> places) {
        return places.stream()
                .filter(place -> place.kind() == Mention.Kind.CODE)
                .toList();
    }

    /** A package may call itself. */
    private PackageDefinition announcing(PackageDefinition renamed, SharedRename rename) {
        PackageDefinition followed =
                rename.apply(renamed, workspace.configurer().folder(), workspace.catalog());
        workspace.announce(followed, rename);
        return followed;
    }

    /** Gives the package's file another name in its folder, as an edit: the file moves at the next save. */
    public void renameFile(Path to) {
        Path from = workspace.place().orElseThrow();
        workspace.edit(definition -> announcing(
                definition.name().equals(PackageFile.nameOf(from))
                        ? definition.rename(StepPath.PACKAGE, PackageFile.nameOf(to))
                        : definition,
                new SharedRename.OfFile(from, to)));
    }

    /** Makes the project's calls follow a folder that has moved. No undo takes that back. */
    public void followFolder(Path from, Path to) {
        SharedRename rename = new SharedRename.OfFile(from, to);
        workspace.follow(state -> rename.apply(state, workspace.configurer().folder(), workspace.catalog()));
        new Neighbours(workspace).follow(rename);
    }

    /** As {@link #follow}, renaming a task, component or connection first. */
    public PackageDefinition rename(PackageDefinition before, StepPath path, String name) {
        PackageDefinition renamed = before.rename(path, name);
        if (path.is(StepPath.Kind.CONNECTION)) {
            return follow(before, renamed, Symbol.connection(path), Symbol.connection(path.renamed(name)));
        }
        if (path.is(StepPath.Kind.CHILD) && !name.equals(path.name())) {
            review(Wording.quote(path.name()), usagesIn(renamed).ofStep(path.renamed(name), path.name()));
        }
        return renamed;
    }

    void review(String oldName, List<Mention> lines) {
        review(oldName, lines, List.of());
    }

    private void review(String oldName, List<Mention> lines, List<Findings.Elsewhere> elsewhere) {
        int count = lines.size() + elsewhere.size();
        if (count > 0) {
            workspace.show(new Findings(
                    "Check " + (count == 1 ? "this line, which still holds " : "these lines, which still hold ")
                            + oldName + ". SQL, scripts and quoted text are never changed for you.",
                    lines,
                    elsewhere));
        }
    }
}

package io.millrace.designer.workspace;

import io.millrace.api.Wording;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.usage.Mention;
import io.millrace.core.usage.Symbol;
import io.millrace.core.usage.Usages;
import java.util.List;

/** Finds what refers to something in the open package, and keeps that right through a rename. */
public record References(Workspace workspace) {
    public void find(Symbol symbol) {
        List<Mention> places = usagesIn(workspace.definition()).of(symbol);
        String name = Wording.quote(symbol.plainName());
        workspace.show(new Findings(
                places.isEmpty()
                        ? "Nothing in this package uses " + name + "."
                        : name + " is used in " + Wording.count(places.size(), "place") + ".",
                places));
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
        review(
                Wording.quote(old.plainName()),
                usages.of(old).stream()
                        .filter(place -> place.kind() == Mention.Kind.CODE)
                        .toList());
        return followed;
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
        if (!lines.isEmpty()) {
            workspace.show(new Findings(
                    "Check " + (lines.size() == 1 ? "this line, which still holds " : "these lines, which still hold ")
                            + oldName + ". SQL, scripts and quoted text are never changed for you.",
                    lines));
        }
    }
}

package io.millrace.designer.workspace;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.usage.Mention;
import java.util.List;

/** Places for the user to look at, under a sentence that says why: those in this package, and those in others. */
public record Findings(String heading, List<Mention> places, List<Elsewhere> elsewhere) {
    /** A place in another package, with what leads there. */
    public record Elsewhere(PackageDefinition definition, Mention place, Runnable open) {}

    public Findings(String heading, List<Mention> places) {
        this(heading, places, List.of());
    }
}

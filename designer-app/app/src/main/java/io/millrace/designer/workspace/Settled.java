package io.millrace.designer.workspace;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.usage.ColumnRenames;
import io.millrace.core.usage.Mention;
import io.millrace.core.validation.Validation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A state of the package with its validation.
 *
 * @param toReview the lines of code that hold the old name of a column which the edit to this state has renamed
 */
record Settled(PackageDefinition definition, Validation validation, List<Mention> toReview) {
    /** Two renames that undo each other, which a hand-written plugin could bring about, must not go on for ever. */
    private static final int MOST_ROUNDS = 200;

    /** Validates the next state, and mends what refers to the outputs and columns that it has renamed. Slow. */
    Settled then(PackageDefinition edited, PluginCatalog catalog, Function<PackageDefinition, Validation> validator) {
        Validation latest = validator.apply(edited);
        PackageDefinition current = OutputRenames.follow(edited, validation, latest);
        latest = current.equals(edited) ? latest : validator.apply(current);
        ColumnRenames columns = new ColumnRenames(definition, validation, catalog);
        Set<Mention> lines = new LinkedHashSet<>();
        for (int rounds = 0; rounds < MOST_ROUNDS; rounds++) {
            ColumnRenames.Round round = columns.follow(current, latest);
            lines.addAll(round.toReview());
            if (round.definition().equals(current)) {
                break;
            }
            current = round.definition();
            latest = validator.apply(current);
        }
        return new Settled(current, latest, List.copyOf(lines));
    }
}

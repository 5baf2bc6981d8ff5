package io.millrace.core.usage;

import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.core.model.Link;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.validation.Validation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the components of a data flow follow a column that an edit has renamed. One round mends those whose inputs are known; validate
 * its result and go round again, with the same {@code before}, until nothing changes.
 *
 * @param earlier the package before the edit
 * @param before its validation
 */
public record ColumnRenames(PackageDefinition earlier, Validation before, PluginCatalog catalog) {
    /**
     * What a round has done.
     *
     * @param toReview the lines of code that hold an old name
     */
    public record Round(PackageDefinition definition, List<Mention> toReview) {}

    public Round follow(PackageDefinition edited, Validation after) {
        PackageDefinition followed = edited;
        List<Mention> toReview = new ArrayList<>();
        for (StepPath path : after.facts().keySet()) {
            Step old = earlier.find(path).orElse(null);
            Step step = edited.find(path).orElse(null);
            // A component that was wired anew reads other columns, not renamed ones.
            if (old == null
                    || step == null
                    || !path.is(StepPath.Kind.CHILD)
                    || !feeders(old).equals(feeders(step))
                    || edited.find(path.parent()).filter(Step::isDataFlow).isEmpty()) {
                continue;
            }
            FlowColumns then = new FlowColumns(old, path, catalog, before);
            FlowColumns now = new FlowColumns(step, path, catalog, after);
            List<Map<String, String>> renames = new ArrayList<>();
            for (int input = 0; input < now.feeds().size(); input++) {
                renames.add(between(then.input(input), now.input(input)));
            }
            if (renames.stream().anyMatch(names -> !names.isEmpty())) {
                Mentions renaming = new Mentions(catalog, mention -> newName(mention, renames, now));
                followed = followed.update(path, same -> renaming.rewriteOwn(same, path));
                renames.stream()
                        .flatMap(names -> names.keySet().stream())
                        .forEach(name -> toReview.addAll(Usages.inCode(Mentions.in(step, path, catalog), name)));
            }
        }
        return new Round(followed, toReview);
    }

    private static List<String> feeders(Step step) {
        return step.links().stream().map(Link::from).toList();
    }

    private static String newName(Mention mention, List<Map<String, String>> renames, FlowColumns around) {
        return mention.kind() == Mention.Kind.COLUMN
                        && mention.input() < renames.size()
                        && around.madeAbove(mention).isEmpty()
                ? renames.get(mention.input()).getOrDefault(mention.name(), mention.name())
                : mention.name();
    }

    /** A column is renamed if one of a new name and the same type has its place. If most have, this is other data. */
    private static Map<String, String> between(Schema then, Schema now) {
        Map<String, String> renames = new HashMap<>();
        for (int i = 0; then.size() == now.size() && i < then.size(); i++) {
            Field old = then.field(i);
            Field fresh = now.field(i);
            if (!now.contains(old.name())
                    && !then.contains(fresh.name())
                    && old.type().equals(fresh.type())) {
                renames.put(old.name(), fresh.name());
            }
        }
        return renames.size() > Math.max(1, then.size() / 2) ? Map.of() : renames;
    }
}

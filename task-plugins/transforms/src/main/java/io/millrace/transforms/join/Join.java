package io.millrace.transforms.join;

import io.millrace.api.Wording;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Pairs each left row with every right row that has its key. */
@ComponentInfo(
        id = "join",
        name = "Join",
        description = "Pairs the rows of two inputs that have the same key. Neither needs to be sorted.",
        icon = "/io/millrace/transforms/transform-join.svg",
        inputs = {"Left", "Right"})
public final class Join implements Transformation<Join.Settings> {
    /** The settings of a Join. */
    public record Settings(
            @Setting(
                    label = "Kind",
                    description =
                            "Inner keeps only pairs. Left also keeps left rows with no match, and full those of both sides.")
            Type kind,

            @Setting(
                    label = "Keys",
                    description = "Rows match when all these pairs of columns are equal.",
                    required = true)
            List<Key> keys,

            @Setting(
                    label = "Null matches null",
                    description = "Otherwise a row with a null in its key matches nothing.")
            boolean nullsMatch,

            @Setting(
                    label = "Prefix for right columns",
                    description = "Put before the name of a right column if the left has one of that name.",
                    defaultValue = "Right_")
            String rightPrefix) {}

    /** Two columns that must be equal. */
    public record Key(
            @Setting(label = "Left column") ColumnName left,
            @Setting(label = "Right column", input = 1) ColumnName right) {}

    /** Which rows are kept although they match nothing. */
    public enum Type {
        INNER,
        LEFT,
        FULL
    }

    @Override
    public String summary(Settings settings) {
        String kind = switch (settings.kind()) {
            case INNER -> "Inner, by ";
            case LEFT -> "Left, by ";
            case FULL -> "Full, by ";
        };
        return settings.keys().isEmpty()
                ? ""
                : settings.keys().stream().map(key -> key.left().name()).collect(Collectors.joining(", ", kind, ""));
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        Schema left = context.input();
        Schema right = context.inputs().get(1);
        JoinKeys keys = JoinKeys.checked(left, right, settings.keys(), settings.nullsMatch(), context.problems());
        Schema output = left;
        List<Integer> added = new ArrayList<>();
        Set<String> shared = new HashSet<>();
        for (int i = 0; i < right.size(); i++) {
            Field field = right.field(i);
            ColumnName column = new ColumnName(field.name());
            if (settings.keys().contains(new Key(column, column))
                    && left.fields().contains(field)) {
                shared.add(field.name());
                continue;
            }
            String name = left.contains(field.name()) ? settings.rightPrefix() + field.name() : field.name();
            if (output.contains(name)) {
                context.problems()
                        .error(
                                "rightPrefix",
                                "Two columns would be named " + Wording.quote(name)
                                        + ". Choose another prefix for right columns.");
            } else {
                added.add(i);
                output = output.with(new Field(name, field.type()));
            }
        }
        PairSink sink = new JoinSink(left, output, added, shared, settings.kind() != Type.INNER);
        Matching matching = new Matching(keys, Optional.empty(), settings.kind() == Type.FULL, sink);
        return TransformationPlan.gathering(
                List.of(Output.main(output)), List.of(1, 0), flow -> new JoinGatherer(matching, flow));
    }
}

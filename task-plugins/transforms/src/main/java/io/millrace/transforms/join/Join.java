package io.millrace.transforms.join;

import io.millrace.api.Problems;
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
import io.millrace.transforms.codec.Collation;
import io.millrace.transforms.projection.PassedColumn;
import io.millrace.transforms.projection.Projection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The Join component: an inner, left or full outer join of two unsorted inputs on equal keys. */
@ComponentInfo(
        id = "join",
        name = "Join",
        description = "Pairs the rows of two inputs that have the same key. Neither needs to be sorted.",
        keywords = {"merge join", "merge queries", "left join", "inner join", "combine"},
        icon = "/io/millrace/transforms/transform-join.svg",
        inputs = {"Left", "Right"})
public final class Join implements Transformation<Join.Settings> {
    /** The settings of a Join. */
    public record Settings(
            @Setting(
                    label = "Kind",
                    description =
                            "Inner keeps only pairs. Left also keeps left rows with no match, and full those of both sides.")
            JoinType kind,

            @Setting(
                    label = "Keys",
                    description = "Rows match when all these pairs of columns are equal.",
                    required = true)
            List<JoinKey> keys,

            @Setting(
                    label = "Null matches null",
                    description = "Otherwise a row with a null in its key matches nothing.")
            boolean nullsMatch,

            @Setting(
                    label = "Prefix for right columns",
                    description = "Put before the name of a right column if the left has one of that name.",
                    defaultValue = "Right_")
            String rightPrefix,

            @Setting(
                    label = "Columns to pass on",
                    description =
                            "Choose a left column, a right one, or both to use whichever side has a row. With none listed, all pass.")
            List<JoinColumn> columns) {}

    /** A column of the result. */
    public record JoinColumn(
            @Setting(label = "Left column", optional = true) ColumnName left,

            @Setting(label = "Right column", input = 1, optional = true)
            ColumnName right,

            @Setting(label = "New name", description = "Empty keeps its name.")
            String as) {}

    /** Two columns that must be equal. */
    public record JoinKey(
            @Setting(label = "Left column") ColumnName left,
            @Setting(label = "Right column", input = 1) ColumnName right,

            @Setting(label = "Text match", description = "Which texts are equal, as in a Sort.")
            Collation collation) {
        JoinKey(ColumnName left, ColumnName right) {
            this(left, right, Collation.CODE_POINT);
        }
    }

    /** Which rows are kept although they match nothing. */
    public enum JoinType {
        INNER,
        LEFT,
        FULL
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        for (int i = 0; i < settings.columns().size(); i++) {
            JoinColumn column = settings.columns().get(i);
            if (column.left().name().isEmpty() && column.right().name().isEmpty()) {
                problems.error("columns/" + i + "/left", "Choose a left column or a right one.");
            }
        }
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
        JoinKeys keys = JoinKeys.validated(left, right, settings.keys(), settings.nullsMatch(), context.problems());
        JoinSink sink =
                settings.columns().isEmpty() ? ofAllColumns(settings, context) : ofListedColumns(settings, context);
        JoinSpec spec = new JoinSpec(keys, Optional.empty(), settings.kind() == JoinType.FULL, sink);
        return spec.plan(List.of(Output.main(sink.passed().schema())));
    }

    private static JoinSink ofListedColumns(Settings settings, PlanContext context) {
        Schema left = context.input();
        Schema right = context.inputs().get(1);
        // Longer than any left name, so that none can clash.
        String prefix = "_"
                .repeat(1 + left.names().stream().mapToInt(String::length).max().orElse(0));
        List<Field> both = new ArrayList<>(left.fields());
        for (Field field : right.fields()) {
            both.add(new Field(prefix + field.name(), field.type()));
        }
        Schema paired = new Schema(both);
        Projection.Builder passed = new Projection.Builder(paired, context.problems());
        Map<String, String> shared = new HashMap<>();
        for (int i = 0; i < settings.columns().size(); i++) {
            JoinColumn column = settings.columns().get(i);
            boolean fromLeft = !column.left().name().isEmpty();
            PassedColumn source = new PassedColumn(fromLeft ? column.left() : column.right(), column.as());
            int position =
                    paired.indexOf((fromLeft ? "" : prefix) + source.column().name());
            passed.add(position, source.name(), "columns/" + i + "/as");
            if (fromLeft && !column.right().name().isEmpty()) {
                shared.put(source.name(), column.right().name());
                if (!right.field(right.indexOf(column.right().name()))
                        .type()
                        .equals(paired.field(position).type())) {
                    context.problems()
                            .error(
                                    "columns/" + i + "/right",
                                    "The two columns differ in type. Convert one of them first.");
                }
            }
        }
        List<Integer> added = IntStream.range(0, right.size()).boxed().toList();
        return new JoinSink(left, paired, added, shared, settings.kind() != JoinType.INNER, passed.build());
    }

    private static JoinSink ofAllColumns(Settings settings, PlanContext context) {
        Schema left = context.input();
        Schema right = context.inputs().get(1);
        List<Field> fields = new ArrayList<>(left.fields());
        Set<String> names = new HashSet<>(left.names());
        List<Integer> added = new ArrayList<>();
        Map<String, String> shared = new HashMap<>();
        for (int i = 0; i < right.size(); i++) {
            Field field = right.field(i);
            ColumnName column = new ColumnName(field.name());
            if (settings.keys().contains(new JoinKey(column, column))
                    && left.fields().contains(field)) {
                shared.put(field.name(), field.name());
                continue;
            }
            String name = left.contains(field.name()) ? settings.rightPrefix() + field.name() : field.name();
            if (!names.add(name)) {
                context.problems()
                        .error(
                                "rightPrefix",
                                "Two columns would be named " + Wording.quote(name)
                                        + ". Choose another prefix for right columns.");
            } else {
                added.add(i);
                fields.add(new Field(name, field.type()));
            }
        }
        Schema output = new Schema(fields);
        Projection all = Projection.of(output, List.of(), "", context.problems());
        return new JoinSink(left, output, added, shared, settings.kind() != JoinType.INNER, all);
    }
}

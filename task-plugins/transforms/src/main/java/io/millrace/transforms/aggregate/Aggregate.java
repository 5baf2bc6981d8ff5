package io.millrace.transforms.aggregate;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Setting;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes one row of each group of rows, with counts, sums and the like. */
@ComponentInfo(
        id = "aggregate",
        name = "Aggregate",
        description = "Groups rows, and computes counts, sums, averages and extremes for each group.",
        icon = "/io/millrace/transforms/transform-aggregate.svg")
public final class Aggregate implements Transformation<Aggregate.Settings> {
    static final String DEFAULT_SCALE = "6";

    /** The settings of an Aggregate. */
    public record Settings(
            @Setting(
                    label = "Group by",
                    description = "Groups come out sorted by these columns. With none, all rows are one group.")
            List<ColumnName> groupBy,

            @Setting(label = "Computed columns", description = "Nulls are passed over, except by a count of rows.")
            List<Computed> columns) {}

    /** A column that is computed for each group. */
    public record Computed(
            @Setting(label = "Name", required = true) String name,
            @Setting(label = "Operation") Operation operation,

            @Setting(label = "Of column", description = "A count of rows needs none.", optional = true)
            ColumnName column,

            @Setting(
                    label = "Scale",
                    description = "The digits after the point of an average, rounded half up.",
                    defaultValue = DEFAULT_SCALE,
                    onlyIf = "operation=average")
            int scale) {}

    /** What can be computed. */
    public enum Operation {
        SUM,
        COUNT_ROWS,
        COUNT,
        COUNT_DISTINCT,
        AVERAGE,
        MINIMUM,
        MAXIMUM
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        if (settings.groupBy().isEmpty() && settings.columns().isEmpty()) {
            problems.error("groupBy", "Choose a column to group by, or add a computed column.");
        }
    }

    @Override
    public String summary(Settings settings) {
        return settings.groupBy().isEmpty()
                ? "All rows"
                : settings.groupBy().stream().map(ColumnName::name).collect(Collectors.joining(", ", "By ", ""));
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        Grouping grouping = grouping(settings, context.input(), context.problems());
        return TransformationPlan.gathering(
                List.of(Output.main(grouping.output())),
                List.of(0),
                flow -> new GroupGatherer(grouping, flow, Function.identity()));
    }

    private static Grouping grouping(Settings settings, Schema input, Problems problems) {
        Grouping grouping = Grouping.by(
                input,
                settings.groupBy().stream()
                        .map(key -> input.indexOf(key.name()))
                        .distinct()
                        .toList());
        for (int i = 0; i < settings.columns().size(); i++) {
            Computed computed = settings.columns().get(i);
            String setting = "columns/" + i + "/";
            if (isComputable(computed, input, setting, problems)) {
                grouping = grouping.plus(computed.name(), measure(computed, input), setting + "name", problems);
            }
        }
        return grouping;
    }

    private static boolean isComputable(Computed computed, Schema input, String setting, Problems problems) {
        Operation operation = computed.operation();
        String column = computed.column().name();
        if (operation == Operation.COUNT_ROWS) {
            return true;
        }
        if (column.isEmpty()) {
            problems.error(
                    setting + "column",
                    "Choose the column from which " + Wording.quote(computed.name()) + " is computed.");
            return false;
        }
        DataType type = input.field(input.indexOf(column)).type();
        if ((operation == Operation.SUM || operation == Operation.AVERAGE) && !ExactSum.canAdd(type)) {
            problems.error(setting + "column", ExactSum.cannotAdd(column, type));
            return false;
        }
        if (operation == Operation.AVERAGE && (computed.scale() < 0 || computed.scale() > DataType.MAX_PRECISION)) {
            problems.error(setting + "scale", "Give the average a scale from 0 to " + DataType.MAX_PRECISION + ".");
            return false;
        }
        return true;
    }

    private static Measure measure(Computed computed, Schema input) {
        String column = computed.column().name();
        return switch (computed.operation()) {
            case COUNT_ROWS -> Count.ROWS;
            case COUNT -> new Count(input.indexOf(column));
            case COUNT_DISTINCT -> new DistinctCount(input, input.indexOf(column));
            case SUM -> ExactSum.sum(input, input.indexOf(column));
            case AVERAGE -> ExactSum.average(input, input.indexOf(column), computed.scale());
            case MINIMUM -> Pick.least(input, input.indexOf(column));
            case MAXIMUM -> Pick.greatest(input, input.indexOf(column));
        };
    }
}

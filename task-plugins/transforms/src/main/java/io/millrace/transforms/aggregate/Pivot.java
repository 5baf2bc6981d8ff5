package io.millrace.transforms.aggregate;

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
import io.millrace.transforms.codec.KeyEncoder;
import io.millrace.transforms.projection.PassedColumn;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The Pivot component, which outputs one row for each group of rows, with a column for each listed value of the pivot
 * column.
 */
@ComponentInfo(
        id = "pivot",
        name = "Pivot",
        description = "Turns the values of one column into columns.",
        keywords = {"crosstab", "cross tab", "rows to columns", "spread"},
        icon = "/io/millrace/transforms/transform-pivot.svg",
        selfContained = true)
public final class Pivot implements Transformation<Pivot.Settings> {
    /** The settings of a Pivot. */
    public record Settings(
            @Setting(label = "Set keys", description = "Rows that agree in these columns become one row.")
            List<ColumnName> setKeys,

            @Setting(label = "Pivot column", description = "Its value says which new column a row fills.")
            ColumnName pivotColumn,

            @Setting(label = "Value column", description = "What the new columns are filled with.")
            ColumnName valueColumn,

            @Setting(label = "New columns", description = "One for each value of the pivot column.")
            List<NewColumn> columns,

            @Setting(label = "When a cell has several values", description = "Fail, add them up, or keep the first.")
            Duplicates duplicates,

            @Setting(
                    label = "When a pivot value is not listed",
                    description = "Treat the row as a bad row, leave it out, or keep only its set.")
            Unlisted unlisted,

            @Setting(label = "Other columns to keep", description = "Each gets its first value in the set.")
            List<PassedColumn> keep,

            @Setting(
                    label = "A new row whenever the keys change",
                    description = "Keeps the input's order, as SSIS does. Only rows that are adjacent form a set.")
            boolean adjacent) {}

    /** A value of the pivot column, and the column that it becomes. */
    public record NewColumn(
            @Setting(label = "Pivot value", description = "Such as Jan, 2025 or 2025-12-31.")
            String value,

            @Setting(label = "Column name", description = "Empty names the column as the value.")
            String name,

            @Setting(
                    label = "Other value column",
                    description = "Fills this column in place of the value column.",
                    optional = true)
            ColumnName from) {}

    /** How to handle several values for one cell. */
    public enum Duplicates {
        FAIL,
        SUM,
        FIRST
    }

    /** How to handle a row whose pivot value has no column. */
    public enum Unlisted {
        BAD_ROW,
        IGNORE,
        /** The row fills no cell, but its set keys still produce an output row. */
        KEEP_SET
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        // Adjacent sets without new columns are still useful: they drop repeated keys.
        if (settings.columns().isEmpty() && (!settings.adjacent() || settings.unlisted() != Unlisted.KEEP_SET)) {
            problems.error("columns", "Add at least one.");
        }
        if (settings.adjacent() && settings.duplicates() == Duplicates.SUM) {
            problems.error("duplicates", "Sums need all rows of a set. Turn off \"adjacent\", or aggregate first.");
        }
    }

    @Override
    public String summary(Settings settings) {
        return settings.columns().isEmpty()
                ? ""
                : settings.pivotColumn().name() + " into "
                        + Wording.count(settings.columns().size(), "column");
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        PivotExpansion expansion = PivotExpansion.validated(settings, context.input(), context.problems());
        AggregationPlan aggregation = aggregation(settings, expansion, context.problems());
        if (settings.adjacent()) {
            return new TransformationPlan(
                    TransformationPlan.Shape.ORDERED,
                    List.of(Output.main(aggregation.output())),
                    flow -> new AdjacentPivotWorker(settings, expansion, aggregation.output()));
        }
        return TransformationPlan.gathering(
                        List.of(Output.main(aggregation.output())),
                        List.of(0),
                        flow -> new GroupGatherer(aggregation, flow, expansion::wrap))
                .divided(new GroupDivision(aggregation, expansion::wrap));
    }

    private static AggregationPlan aggregation(Settings settings, PivotExpansion expansion, Problems problems) {
        Schema rows = expansion.schema();
        int keys = expansion.keyCount();
        AggregationPlan aggregation = AggregationPlan.by(
                rows,
                IntStream.range(0, keys)
                        .mapToObj(KeyEncoder.KeyColumn::ascending)
                        .toList());
        for (int i = 0; i < settings.keep().size(); i++) {
            aggregation = aggregation.withColumn(
                    settings.keep().get(i).name(),
                    PickValueFunction.first(rows, keys + i),
                    "keep/" + i + "/as",
                    problems);
        }

        for (int i = 0; i < settings.columns().size(); i++) {
            NewColumn column = settings.columns().get(i);
            String name = column.name().isEmpty() ? column.value() : column.name();
            String setting = "columns/" + i + "/name";
            if (name.isEmpty()) {
                problems.error(setting, "Give the new column a pivot value or a name.");
                continue;
            }
            Field value = expansion.valueOf(i);
            if (settings.duplicates() == Duplicates.SUM && !ExactSumFunction.canAdd(value.type())) {
                problems.error("duplicates", ExactSumFunction.cannotAdd(value.name(), value.type()));
                return aggregation;
            }
            int cell = keys + settings.keep().size() + i;
            AggregateFunction function = switch (settings.duplicates()) {
                case FAIL -> new SingleValueFunction(PickValueFunction.first(rows, cell));
                case SUM -> ExactSumFunction.sum(rows, cell);
                case FIRST -> PickValueFunction.first(rows, cell);
            };
            aggregation = aggregation.withColumn(name, function, setting, problems);
        }
        return aggregation;
    }
}

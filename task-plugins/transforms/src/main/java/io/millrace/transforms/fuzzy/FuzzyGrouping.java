package io.millrace.transforms.fuzzy;

import static java.util.stream.Collectors.joining;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Embedded;
import io.millrace.api.setting.Setting;
import io.millrace.transforms.fuzzy.FuzzyKeyReader.KeyColumns;
import io.millrace.transforms.projection.Projection;
import java.util.ArrayList;
import java.util.List;

/** The Fuzzy Grouping component, which marks rows with similar text as a group and gives them one spelling. */
@ComponentInfo(
        id = "fuzzy-grouping",
        name = "Fuzzy Grouping",
        description = "Finds rows with similar text, and gives them one group number and one spelling.",
        icon = "/io/millrace/transforms/transform-fuzzy-grouping.svg",
        keywords = {"cluster", "near duplicates", "similar", "misspelling", "typo", "standardise", "standardize"})
public final class FuzzyGrouping implements Transformation<FuzzyGrouping.Settings> {
    /** The settings of a Fuzzy Grouping. */
    public record Settings(
            @Setting(
                    label = "Columns",
                    description = "The columns to compare. Similarity is the mean of those that are not exact.",
                    required = true)
            List<GroupingColumn> columns,

            @Setting(
                    label = "Group column",
                    description = "Gets the number of the group's canonical row.",
                    defaultValue = "Group",
                    required = true)
            String groupColumn,

            @Embedded Comparison comparison) {}

    /** A column whose values must be similar, or equal, within a group. */
    public record GroupingColumn(
            @Setting(label = "Column") ColumnName column,

            @Setting(label = "Exact", description = "The values must be equal.")
            boolean exact,

            @Setting(
                    label = "Clean column",
                    description = "Gets the group's spelling, unless exact. Empty adds _clean to the column's name.")
            String as) {

        String cleanName() {
            return as.isBlank() ? column.name() + "_clean" : as;
        }
    }

    /**
     * What a run needs to know.
     *
     * @param compared picks the compared columns from the input
     * @param keys the positions among the compared columns
     */
    record Spec(Schema input, Projection compared, KeyColumns keys, Schema output, Comparison comparison) {}

    @Override
    public void validate(Settings settings, Problems problems) {
        settings.comparison().validate(problems);
        if (!settings.columns().isEmpty() && settings.columns().stream().allMatch(GroupingColumn::exact)) {
            problems.error("columns", "Every column is exact. Add a text column that is not.");
        }
    }

    @Override
    public String summary(Settings settings) {
        return settings.columns().isEmpty()
                ? ""
                : settings.columns().stream()
                                .map(column -> column.column().name())
                                .collect(joining(", ", "By ", ", from "))
                        + settings.comparison().threshold() + "%";
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        Schema input = context.input();
        Problems problems = context.problems();
        Schema output = input;
        Projection.Builder picked = new Projection.Builder(input, problems);
        List<Integer> fuzzy = new ArrayList<>();
        List<Integer> exact = new ArrayList<>();
        for (int i = 0; i < settings.columns().size(); i++) {
            GroupingColumn column = settings.columns().get(i);
            String name = column.column().name();
            String setting = "columns/" + i;
            if (picked.contains(name)) {
                problems.error(setting, Wording.quote(name) + " is listed twice. Remove one of them.");
                continue;
            }
            (column.exact() ? exact : fuzzy).add(picked.size());
            picked.add(input.indexOf(name), name, setting);
            if (!column.exact()) {
                FuzzyLookup.notTextProblem(input.field(input.indexOf(name)))
                        .ifPresent(why -> problems.error(setting, why));
                output = Projection.appendColumn(
                        output, new Field(column.cleanName(), DataType.TEXT), setting + "/as", problems);
            }
        }
        Projection compared = picked.build();
        output = Projection.appendColumn(
                output, new Field(settings.groupColumn(), DataType.LONG), "groupColumn", problems);
        output = settings.comparison().withSimilarity(output, problems);
        Spec spec = new Spec(
                input, compared, new KeyColumns(compared.schema(), fuzzy, exact), output, settings.comparison());
        return TransformationPlan.gathering(
                List.of(Output.main(output)), List.of(0), flow -> new FuzzyGroupingGatherer(spec, flow));
    }
}

package io.millrace.transforms.fuzzy;

import static java.util.stream.Collectors.joining;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Embedded;
import io.millrace.api.setting.Setting;
import io.millrace.transforms.fuzzy.FuzzyKeyReader.KeyColumns;
import io.millrace.transforms.join.Lookup.LookupColumn;
import io.millrace.transforms.join.Lookup.NoMatch;
import io.millrace.transforms.projection.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The Fuzzy Lookup component, which adds columns to each input row from the most similar reference row. */
@ComponentInfo(
        id = "fuzzy-lookup",
        name = "Fuzzy Lookup",
        description = "Adds columns from the reference row whose text is most similar.",
        icon = "/io/millrace/transforms/transform-fuzzy-lookup.svg",
        keywords = {"fuzzy match", "fuzzy join", "approximate", "similar", "misspelling", "typo", "levenshtein"},
        inputs = {"Input", "Reference"})
public final class FuzzyLookup implements Transformation<FuzzyLookup.Settings> {
    private static final Set<DataType> WHOLE_NUMBERS = Set.of(DataType.INT, DataType.LONG);

    /** The settings of a Fuzzy Lookup. */
    public record Settings(
            @Setting(
                    label = "Keys",
                    description =
                            "The pairs of columns to compare. Similarity is the mean of those that are not exact.",
                    required = true)
            List<FuzzyLookupKey> keys,

            @Setting(label = "Columns to bring", description = "Columns of the reference to add to each row.")
            List<LookupColumn> columns,

            @Embedded Comparison comparison,

            @Setting(
                    label = "When no row matches",
                    description = "Treat the row as a bad row, send it to the output No Match, or give it nulls.")
            NoMatch noMatch,

            @Setting(
                    label = "When rows tie",
                    description = "If several reference rows are the most similar: use none, or the first.")
            Ties ties) {}

    /** Two columns that must be similar, or equal. */
    public record FuzzyLookupKey(
            @Setting(label = "Input column") ColumnName input,
            @Setting(label = "Reference column", input = 1) ColumnName reference,

            @Setting(label = "Exact", description = "The values must be equal, as in a Lookup.")
            boolean exact) {}

    /** How to handle a row to which several reference rows are equally similar. */
    public enum Ties {
        NO_MATCH,
        FIRST
    }

    /**
     * What a run needs to know.
     *
     * @param brought picks and renames the columns of the reference that are added
     */
    record Spec(
            KeyColumns input,
            KeyColumns reference,
            Projection brought,
            Schema output,
            Settings settings,
            OnError onError) {}

    @Override
    public void validate(Settings settings, Problems problems) {
        settings.comparison().validate(problems);
        if (!settings.keys().isEmpty() && settings.keys().stream().allMatch(FuzzyLookupKey::exact)) {
            problems.error("keys", "Every key is exact. Add a pair of text columns that is not, or use a Lookup.");
        }
    }

    @Override
    public String summary(Settings settings) {
        return settings.keys().isEmpty()
                ? ""
                : settings.keys().stream().map(key -> key.input().name()).collect(joining(", ", "By ", ", from "))
                        + settings.comparison().threshold() + "%";
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        Schema input = context.input();
        Schema reference = context.inputs().get(1);
        Problems problems = context.problems();
        for (int i = 0; i < settings.keys().size(); i++) {
            String setting = "keys/" + i;
            typeProblem(settings.keys().get(i), input, reference).ifPresent(why -> problems.error(setting, why));
        }

        Schema output = input;
        Projection.Builder brought = new Projection.Builder(reference, problems);
        for (int i = 0; i < settings.columns().size(); i++) {
            LookupColumn column = settings.columns().get(i);
            String name = column.name().isEmpty() ? column.column().name() : column.name();
            String setting = "columns/" + i + "/name";
            if (output.contains(name)) {
                problems.error(
                        setting,
                        "There is already a column " + Wording.quote(name) + ". Give the added column a new name.");
            } else {
                int position = reference.indexOf(column.column().name());
                brought.add(position, name, setting);
                output = output.with(new Field(name, reference.field(position).type()));
            }
        }
        output = settings.comparison().withSimilarity(output, problems);

        List<Output> outputs = new ArrayList<>(List.of(Output.main(output)));
        if (settings.noMatch() == NoMatch.NO_MATCH_OUTPUT) {
            outputs.add(new Output("No Match", input, true));
        }
        Spec spec = new Spec(
                keyColumns(input, settings.keys(), FuzzyLookupKey::input),
                keyColumns(reference, settings.keys(), FuzzyLookupKey::reference),
                brought.build(),
                output,
                settings,
                context.onError());
        return TransformationPlan.gathering(outputs, List.of(1, 0), flow -> new FuzzyLookupGatherer(spec, flow));
    }

    /** Says why the columns of a key cannot be compared, if both exist and they cannot. */
    static Optional<String> typeProblem(FuzzyLookupKey key, Schema input, Schema reference) {
        if (!input.contains(key.input().name())
                || !reference.contains(key.reference().name())) {
            return Optional.empty();
        }
        Field one = input.field(input.indexOf(key.input().name()));
        Field other = reference.field(reference.indexOf(key.reference().name()));
        if (!key.exact()) {
            return notTextProblem(one).or(() -> notTextProblem(other));
        }
        return one.type().equals(other.type()) || WHOLE_NUMBERS.containsAll(List.of(one.type(), other.type()))
                ? Optional.empty()
                : Optional.of(Wording.quote(one.name()) + " is of type " + one.type() + " and cannot match "
                        + Wording.quote(other.name()) + " of type " + other.type() + ". Convert one of them first.");
    }

    static Optional<String> notTextProblem(Field column) {
        return column.type().equals(DataType.TEXT)
                ? Optional.empty()
                : Optional.of(Wording.quote(column.name()) + " is of type " + column.type()
                        + ", and only text can be similar. Make it exact, or convert it first.");
    }

    private static KeyColumns keyColumns(
            Schema schema, List<FuzzyLookupKey> keys, Function<FuzzyLookupKey, ColumnName> side) {
        List<Integer> fuzzy = new ArrayList<>();
        List<Integer> exact = new ArrayList<>();
        for (FuzzyLookupKey key : keys) {
            (key.exact() ? exact : fuzzy).add(schema.indexOf(side.apply(key).name()));
        }
        return new KeyColumns(schema, fuzzy, exact);
    }
}

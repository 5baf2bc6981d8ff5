package io.millrace.transforms.route;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.setting.Setting;
import io.millrace.transforms.conversion.ConversionCompiler;
import io.millrace.transforms.conversion.DeclaredType;
import io.millrace.transforms.conversion.TypeWidening;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Matches the columns of a Union All's or Merge's inputs to its output columns, by name or by explicit mapping, and
 * widens their types.
 */
public final class ColumnAlignment {
    private final List<Schema> inputs;
    private final List<InputMapping> mappings;
    private final Schema output;

    /** A column of the result. */
    public record ResultColumnSpec(
            @Setting(label = "Name", required = true) String name,

            @Setting(label = "Type", description = "Such as long. If empty, the inputs' common type is used.")
            String type) {}

    /** Names the column of one input that fills a result column. */
    public record InputMapping(
            @Setting(label = "Result column", required = true)
            String column,

            @Setting(label = "Input", description = "Its number, from 1.", defaultValue = "1")
            int input,

            @Setting(label = "Input column", description = "Empty gives null for that input's rows.")
            String from) {}

    /**
     * With no columns listed, the result has every input column. If two types have no common type, the earlier one is
     * used.
     */
    public ColumnAlignment(List<Schema> inputs, List<ResultColumnSpec> wanted, List<InputMapping> mappings) {
        this.inputs = inputs;
        this.mappings = mappings;
        Map<String, Field> fields = new LinkedHashMap<>();
        for (ResultColumnSpec column : wanted.isEmpty() ? arriving() : wanted) {
            if (!column.name().isEmpty()) {
                fields.put(column.name(), new Field(column.name(), typeOf(column)));
            }
        }
        this.output = new Schema(List.copyOf(fields.values()));
    }

    private List<ResultColumnSpec> arriving() {
        Set<String> names = new LinkedHashSet<>();
        for (int input = 0; input < inputs.size(); input++) {
            for (String name : inputs.get(input).names()) {
                List<String> renamed = mappingsOf(input)
                        .filter(mapping -> mapping.from().equals(name))
                        .map(InputMapping::column)
                        .toList();
                names.addAll(renamed.isEmpty() ? List.of(name) : renamed);
            }
        }
        return names.stream().map(name -> new ResultColumnSpec(name, "")).toList();
    }

    private Stream<InputMapping> mappingsOf(int input) {
        return mappings.stream().filter(mapping -> mapping.input() == input + 1);
    }

    private DataType typeOf(ResultColumnSpec column) {
        try {
            return DataType.parse(column.type());
        } catch (ValueException e) {
            // The type is empty, or invalid and reported by check. Use the inputs' common type.
            return IntStream.range(0, inputs.size())
                    .mapToObj(input -> source(column.name(), input))
                    .flatMap(Optional::stream)
                    .map(Field::type)
                    .reduce((earlier, later) ->
                            TypeWidening.common(earlier, later).orElse(earlier))
                    .orElse(DataType.TEXT);
        }
    }

    /** Reports what is wrong with the settings {@code columns} and {@code mappings}, whatever the inputs. */
    public static void check(List<ResultColumnSpec> wanted, List<InputMapping> mappings, Problems problems) {
        Set<String> names = new HashSet<>();
        for (int i = 0; i < wanted.size(); i++) {
            ResultColumnSpec column = wanted.get(i);
            if (!names.add(column.name())) {
                problems.error(
                        "columns/" + i + "/name", Wording.quote(column.name()) + " is listed twice. Remove one.");
            }
            DeclaredType.of(column.type(), "columns/" + i + "/type", problems);
        }
        Set<List<Object>> mapped = new HashSet<>();
        for (int i = 0; i < mappings.size(); i++) {
            InputMapping mapping = mappings.get(i);
            if (!mapped.add(List.of(mapping.column(), mapping.input()))) {
                problems.error(
                        "mappings/" + i + "/column",
                        Wording.quote(mapping.column()) + " is mapped twice for input " + mapping.input()
                                + ". Remove one.");
            }
        }
    }

    /** Returns the columns of the result. */
    public Schema output() {
        return output;
    }

    /** Returns the column of an input that fills a column of the result. */
    public Optional<Field> source(String column, int input) {
        Schema schema = inputs.get(input);
        String name = sourceName(column, input);
        return schema.contains(name) ? Optional.of(schema.field(schema.indexOf(name))) : Optional.empty();
    }

    private String sourceName(String column, int input) {
        return mappingsOf(input)
                .filter(mapping -> mapping.column().equals(column))
                .findFirst()
                .map(InputMapping::from)
                .orElse(column);
    }

    boolean isMappedToNull(String column, int input) {
        return sourceName(column, input).isEmpty();
    }

    static boolean holds(Field column, DataType arriving) {
        return TypeWidening.common(column.type(), arriving)
                .filter(column.type()::equals)
                .isPresent();
    }

    /**
     * Reports mismatched columns. The returned function takes an input's index, and creates one thread's converter of
     * its batches.
     */
    public IntFunction<UnaryOperator<Batch>> compile(boolean allowMissing, PlanContext context) {
        for (int i = 0; i < mappings.size(); i++) {
            checkMapping(mappings.get(i), "mappings/" + i + "/", context);
        }
        List<List<Supplier<Evaluator>>> readers = IntStream.range(0, inputs.size())
                .mapToObj(input -> output.fields().stream()
                        .map(field -> reader(field, input, allowMissing, context))
                        .toList())
                .toList();
        return input -> {
            List<Evaluator> columns =
                    readers.get(input).stream().map(Supplier::get).toList();
            return batch -> batch.withColumns(
                    output,
                    columns.stream().map(column -> column.evaluate(batch)).toList());
        };
    }

    private void checkMapping(InputMapping mapping, String place, PlanContext context) {
        int input = mapping.input() - 1;
        if (input < 0 || input >= inputs.size()) {
            context.problems()
                    .error(
                            place + "input",
                            "There is no input " + mapping.input() + ". Give a number from 1 to " + inputs.size()
                                    + ".");
        } else if (!mapping.from().isEmpty() && !inputs.get(input).contains(mapping.from())) {
            context.problems()
                    .error(
                            place + "from",
                            Wording.quote(context.feederOf(input)) + " has no column " + Wording.quote(mapping.from())
                                    + "."
                                    + Wording.suggest(
                                            mapping.from(), inputs.get(input).names()));
        } else if (!output.contains(mapping.column())) {
            context.problems()
                    .error(
                            place + "column",
                            "The result has no column " + Wording.quote(mapping.column()) + "."
                                    + Wording.suggest(mapping.column(), output.names()));
        }
    }

    private Supplier<Evaluator> reader(Field column, int input, boolean allowMissing, PlanContext context) {
        Schema schema = inputs.get(input);
        String feeder = Wording.quote(context.feederOf(input));
        String name = Wording.quote(column.name());
        Field source = source(column.name(), input).orElse(null);
        if (source != null) {
            if (holds(column, source.type())) {
                return ConversionCompiler.widening(schema, schema.indexOf(source.name()), column.type(), context)
                        ::newEvaluator;
            }
            context.problems()
                    .error(
                            "",
                            "The column " + name + " is " + source.type() + " in " + feeder + " but " + column.type()
                                    + " in other inputs, and no type holds both without loss. Put a Data Conversion before one of them.");
        } else if (!allowMissing && sourceName(column.name(), input).equals(column.name())) {
            context.problems()
                    .error(
                            "",
                            feeder + " has no column " + name
                                    + ". Map another column to it, or turn on \"allowMissing\".");
        }
        return () -> {
            ColumnBuilder nulls = new ColumnBuilder(column.type());
            return batch -> nulls.build(batch.size());
        };
    }
}

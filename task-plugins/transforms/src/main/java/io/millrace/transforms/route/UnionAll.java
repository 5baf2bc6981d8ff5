package io.millrace.transforms.route;

import io.millrace.api.Wording;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.Setting;
import io.millrace.transforms.conversion.Conversion;
import io.millrace.transforms.conversion.Widening;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Sends on the rows of all its inputs, one input after another, with columns matched by name. */
@ComponentInfo(
        id = "union-all",
        name = "Union All",
        description = "Puts the rows of several inputs one after another, matching columns by name.",
        icon = "/io/millrace/transforms/transform-union-all.svg",
        anyInputs = true)
public final class UnionAll implements Transformation<UnionAll.Settings> {
    /** The settings of a Union All. */
    public record Settings(
            @Setting(
                    label = "Allow missing columns",
                    description = "A column that an input lacks is null in that input's rows.")
            boolean allowMissing) {}

    @Override
    public String summary(Settings settings) {
        return settings.allowMissing() ? "By name, null if missing" : "By name";
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        List<Schema> inputs = context.inputs();
        Schema output = columnsOf(inputs);
        List<List<Supplier<Evaluator>>> readers = IntStream.range(0, inputs.size())
                .mapToObj(input -> output.fields().stream()
                        .map(field -> reader(field, input, settings, context))
                        .toList())
                .toList();
        return TransformationPlan.gathering(
                List.of(Output.main(output)),
                IntStream.range(0, inputs.size()).boxed().toList(),
                flow -> input -> {
                    List<Evaluator> columns =
                            readers.get(input).stream().map(Supplier::get).toList();
                    return (batch, order, emitter) -> emitter.emit(batch.withColumns(
                            output,
                            columns.stream()
                                    .map(column -> column.evaluate(batch))
                                    .toList()));
                });
    }

    /** Lists the columns as they first appear. Where types do not meet, the earlier one stays. */
    static Schema columnsOf(List<Schema> inputs) {
        Map<String, DataType> types = new LinkedHashMap<>();
        for (Schema input : inputs) {
            for (Field field : input.fields()) {
                types.merge(
                        field.name(),
                        field.type(),
                        (earlier, later) -> Widening.common(earlier, later).orElse(earlier));
            }
        }
        return new Schema(types.entrySet().stream()
                .map(column -> new Field(column.getKey(), column.getValue()))
                .toList());
    }

    static boolean holds(Field column, DataType arriving) {
        return Widening.common(column.type(), arriving)
                .filter(column.type()::equals)
                .isPresent();
    }

    private static Supplier<Evaluator> reader(Field column, int input, Settings settings, PlanContext context) {
        Schema schema = context.inputs().get(input);
        String feeder = Wording.quote(context.feederOf(input));
        String name = Wording.quote(column.name());
        if (schema.contains(column.name())) {
            int position = schema.indexOf(column.name());
            DataType type = schema.field(position).type();
            if (holds(column, type)) {
                return Conversion.widening(schema, position, column.type(), context)::newEvaluator;
            }
            context.problems()
                    .error(
                            "",
                            "The column " + name + " is " + type + " in " + feeder + " but " + column.type()
                                    + " in other inputs, and no type holds both without loss. Put a Data Conversion before one of them.");
        } else if (!settings.allowMissing()) {
            context.problems()
                    .error(
                            "",
                            feeder + " has no column " + name
                                    + ". Rename or drop it with a Select, or allow missing columns.");
        }
        return () -> {
            ColumnBuilder nulls = new ColumnBuilder(column.type());
            return batch -> nulls.build(batch.size());
        };
    }
}

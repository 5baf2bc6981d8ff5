package io.millrace.transforms.unpivot;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Setting;
import io.millrace.transforms.conversion.ConversionCompiler;
import io.millrace.transforms.conversion.TypeWidening;
import io.millrace.transforms.projection.PassedColumn;
import io.millrace.transforms.projection.Projection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The Unpivot component, which turns chosen columns of each row into separate rows of a name and a value. */
@ComponentInfo(
        id = "unpivot",
        name = "Unpivot",
        description = "Turns columns into rows of a name and a value.",
        keywords = {"melt", "transpose", "columns to rows", "normalize"},
        icon = "/io/millrace/transforms/transform-unpivot.svg")
public final class Unpivot implements Transformation<Unpivot.Settings> {
    /** The settings of an Unpivot. */
    public record Settings(
            @Setting(label = "Columns to turn into rows", required = true)
            List<UnpivotColumn> columns,

            @Setting(label = "Column for the names", defaultValue = "Name", required = true)
            String nameColumn,

            @Setting(label = "Column for the values", defaultValue = "Value", required = true)
            String valueColumn,

            @Setting(label = "Make a row for a null too") boolean keepNulls,

            @Setting(label = "Type of the names", description = "Such as int, where the names are years.")
            DataType nameType,

            @Setting(
                    label = "Columns to repeat",
                    description = "With none listed, all the others are repeated in each row.")
            List<PassedColumn> repeat) {}

    /** One column that becomes a row. */
    public record UnpivotColumn(
            @Setting(label = "Column") ColumnName column,

            @Setting(label = "Row name", description = "Empty uses the column's name.")
            String as,

            @Setting(
                    label = "Into",
                    description =
                            "A different output column for its values. Columns with the same row name share a row.")
            String into) {
        String name() {
            return as.isEmpty() ? column.name() : as;
        }
    }

    @Override
    public void validate(Settings settings, Problems problems) {
        Set<ColumnName> seen = new HashSet<>();
        for (int i = 0; i < settings.columns().size(); i++) {
            ColumnName column = settings.columns().get(i).column();
            if (!seen.add(column)) {
                problems.error(
                        "columns/" + i + "/column",
                        Wording.quote(column.name()) + " is listed twice. Remove one of them.");
            }
        }
    }

    @Override
    public String summary(Settings settings) {
        return Wording.count(settings.columns().size(), "column") + " into rows";
    }

    @Override
    public TransformationPlan plan(Settings settings, PlanContext context) {
        Schema input = context.input();
        Problems problems = context.problems();
        Projection.Builder kept = new Projection.Builder(input, problems);
        for (PassedColumn column : repeated(settings, input)) {
            kept.add(input.indexOf(column.column().name()), column.name(), "repeat");
        }
        Projection repeated = kept.build();
        Schema output = Projection.appendColumn(
                repeated.schema(), new Field(settings.nameColumn(), settings.nameType()), "nameColumn", problems);
        Map<String, List<UnpivotColumn>> byTarget = new LinkedHashMap<>();
        for (UnpivotColumn column : settings.columns()) {
            String target = column.into().isEmpty() ? settings.valueColumn() : column.into();
            byTarget.computeIfAbsent(target, name -> new ArrayList<>()).add(column);
        }
        UnpivotRowTemplates rows = new UnpivotRowTemplates(byTarget.size());
        for (Map.Entry<String, List<UnpivotColumn>> target : byTarget.entrySet()) {
            Optional<DataType> type = valueType(
                    target.getValue().stream()
                            .map(column ->
                                    input.field(input.indexOf(column.column().name())))
                            .toList(),
                    problems);
            for (UnpivotColumn column : type.isPresent() ? target.getValue() : List.<UnpivotColumn>of()) {
                rows.put(
                        column.name(),
                        List.copyOf(byTarget.keySet()).indexOf(target.getKey()),
                        ConversionCompiler.widening(
                                input, input.indexOf(column.column().name()), type.orElseThrow(), context));
            }
            output = Projection.appendColumn(
                    output, new Field(target.getKey(), type.orElse(DataType.TEXT)), "valueColumn", problems);
        }
        Column names = rows.names(settings.nameType(), problems);
        List<Integer> positions = repeated.positions();
        Schema schema = output;
        return new TransformationPlan(
                Shape.ROW_WISE,
                List.of(Output.main(schema)),
                flow -> new UnpivotWorker(rows.newEvaluators(), names, positions, schema, settings.keepNulls()));
    }

    /** Lists the columns that are copied to each new row. */
    static List<PassedColumn> repeated(Settings settings, Schema input) {
        if (!settings.repeat().isEmpty()) {
            return settings.repeat();
        }
        Set<String> turned = settings.columns().stream()
                .map(column -> column.column().name())
                .collect(Collectors.toSet());
        return input.names().stream()
                .filter(name -> !turned.contains(name))
                .map(name -> new PassedColumn(new ColumnName(name), ""))
                .toList();
    }

    private static Optional<DataType> valueType(List<Field> fields, Problems problems) {
        Optional<DataType> type = fields.stream().findFirst().map(Field::type);
        for (Field field : fields) {
            DataType before = type.orElseThrow();
            type = TypeWidening.common(before, field.type());
            if (type.isEmpty()) {
                problems.error(
                        "columns",
                        "The column " + Wording.quote(field.name()) + " is " + field.type()
                                + " but those before it are " + before
                                + ", and no type holds both without loss. Give them one type in a Data Conversion.");
                break;
            }
        }
        return type;
    }
}

package io.millrace.transforms.unpivot;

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
import io.millrace.api.flow.TransformationPlan.Shape;
import io.millrace.api.setting.ColumnName;
import io.millrace.api.setting.Setting;
import io.millrace.transforms.conversion.Conversion;
import io.millrace.transforms.conversion.Widening;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns some columns of each row into rows of a name and a value. */
@ComponentInfo(
        id = "unpivot",
        name = "Unpivot",
        description = "Turns columns into rows of a name and a value.",
        icon = "/io/millrace/transforms/transform-unpivot.svg")
public final class Unpivot implements Transformation<Unpivot.Settings> {
    /** The settings of an Unpivot. */
    public record Settings(
            @Setting(label = "Columns to turn into rows", required = true)
            List<Turned> columns,

            @Setting(label = "Column for the names", defaultValue = "Name", required = true)
            String nameColumn,

            @Setting(label = "Column for the values", defaultValue = "Value", required = true)
            String valueColumn,

            @Setting(label = "Make a row for a null too") boolean keepNulls) {}

    /** One column that becomes a row. */
    public record Turned(
            @Setting(label = "Column") ColumnName column,

            @Setting(label = "Name in its rows", description = "Empty uses the column's name.")
            String as) {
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
        List<Turned> turned = settings.columns().stream()
                .filter(column -> input.contains(column.column().name()))
                .toList();
        List<Integer> positions = turned.stream()
                .map(column -> input.indexOf(column.column().name()))
                .toList();
        Optional<DataType> type = valueType(positions.stream().map(input::field).toList(), context.problems());
        List<UnpivotingWorker.Cell> cells = new ArrayList<>();
        for (int i = 0; type.isPresent() && i < turned.size(); i++) {
            cells.add(new UnpivotingWorker.Cell(
                    turned.get(i).name(), Conversion.widening(input, positions.get(i), type.get(), context)));
        }
        List<Integer> repeated =
                repeated(settings, input).stream().map(input::indexOf).toList();
        Schema others = new Schema(repeated.stream().map(input::field).toList());
        Schema named = add(others, new Field(settings.nameColumn(), DataType.TEXT), "nameColumn", context.problems());
        Schema output = add(
                named,
                new Field(settings.valueColumn(), type.orElse(DataType.TEXT)),
                "valueColumn",
                context.problems());
        return new TransformationPlan(
                Shape.ROW_WISE,
                List.of(Output.main(output)),
                flow -> new UnpivotingWorker(cells, repeated, output, settings.keepNulls()));
    }

    /** Lists the columns that are copied to each new row. */
    static List<String> repeated(Settings settings, Schema input) {
        Set<String> turned = settings.columns().stream()
                .map(column -> column.column().name())
                .collect(Collectors.toSet());
        return input.names().stream().filter(name -> !turned.contains(name)).toList();
    }

    private static Optional<DataType> valueType(List<Field> fields, Problems problems) {
        Optional<DataType> type = fields.stream().findFirst().map(Field::type);
        for (Field field : fields) {
            DataType before = type.orElseThrow();
            type = Widening.common(before, field.type());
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

    private static Schema add(Schema schema, Field field, String setting, Problems problems) {
        if (schema.contains(field.name())) {
            problems.error(
                    setting, "There is already a column " + Wording.quote(field.name()) + ". Choose another name.");
        }
        return schema.with(field);
    }
}

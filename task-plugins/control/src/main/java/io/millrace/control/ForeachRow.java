package io.millrace.control;

import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Table;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.Value;
import io.millrace.api.data.ValueException;
import io.millrace.api.setting.Setting;
import io.millrace.api.setting.VariableName;
import io.millrace.api.task.Enumerator;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Foreach Row loop, which runs one pass for each row of a table variable. */
@TaskInfo(
        id = "foreach-row",
        name = "Foreach Row",
        description = "Runs its tasks once for each row of a table variable.",
        keywords = {"each row", "recordset", "cursor", "iterate", "foreach loop container"},
        icon = "foreach-loop.svg")
public final class ForeachRow implements Enumerator<ForeachRow.Settings> {
    private static final Pattern FITS_A_LABEL = Pattern.compile("[^\\p{Cc}\\p{Zl}\\p{Zp}]{1,60}");

    /** The settings of a Foreach Row loop. */
    public record Settings(
            @Setting(label = "Table", description = "A variable of type table.")
            VariableName table,

            @Setting(label = "Columns", description = "The columns to copy into variables for each pass.")
            List<ColumnMapping> columns,

            @Setting(
                    label = "Empty text for null",
                    description = "A text variable takes a null as empty text. Otherwise a null is an error.",
                    ssisCompatibility = true)
            boolean emptyForNull) {}

    /** Maps a table column to the variable that receives its value. */
    public record ColumnMapping(
            @Setting(label = "Column", description = "Its name in the table.")
            String column,

            @Setting(label = "Position", description = "Counted from 1, for a column that is not named here.")
            int position,

            @Setting(label = "Variable", description = "Holds the cell during each pass.", writes = true)
            VariableName variable) {}

    @Override
    public void validate(Settings settings, Problems problems) {
        Set<VariableName> seen = new HashSet<>();
        for (int i = 0; i < settings.columns().size(); i++) {
            ColumnMapping mapping = settings.columns().get(i);
            if (mapping.position() < 0 || mapping.column().isEmpty() == (mapping.position() == 0)) {
                problems.error("columns/" + i + "/column", "Give either the column's name or its position, from 1.");
            }
            VariableName variable = mapping.variable();
            if (variable.isSet() && !seen.add(variable)) {
                problems.error(
                        "columns/" + i + "/variable",
                        variable.name() + " already gets another column. Choose another variable.");
            }
        }
    }

    @Override
    public String summary(Settings settings) {
        return settings.table().isSet() ? "Rows of " + settings.table().name() : "";
    }

    @Override
    public List<Pass> list(Settings settings, TaskContext context) {
        String name = settings.table().name();
        Table table = context.variables()
                .findTable(name)
                .orElseThrow(() -> new MillraceException(name + " is not a table. Choose a variable of type table."));
        List<Pass> passes = new ArrayList<>();
        for (List<@Nullable Object> row : table.rows()) {
            context.cancellation().throwIfCancelled();
            String label = "Row " + (passes.size() + 1);
            Map<String, Object> values = new HashMap<>();
            for (ColumnMapping mapping : settings.columns()) {
                int column = indexOf(mapping, table.schema(), name);
                DataType type = context.variables()
                        .find(mapping.variable().name())
                        .map(Value::type)
                        .orElse(null);
                Object cell = row.get(column);
                if (cell == null && settings.emptyForNull() && DataType.TEXT.equals(type)) {
                    cell = "";
                }
                if (cell == null) {
                    throw new MillraceException(label + " of " + name + " has a null in the column "
                            + Wording.quote(table.schema().field(column).name())
                            + ", and a variable cannot be null. Replace the null where the table is filled.");
                }
                values.put(mapping.variable().name(), type == null ? cell : convert(cell, type));
            }
            passes.add(new Pass(label + firstValue(settings, values), values));
        }
        return passes;
    }

    private static int indexOf(ColumnMapping mapping, Schema schema, String table) {
        if (mapping.position() > schema.size()) {
            throw new MillraceException(table + " has only " + Wording.count(schema.size(), "column")
                    + ", so there is none at position " + mapping.position() + ".");
        }
        return mapping.position() > 0 ? mapping.position() - 1 : schema.indexOf(mapping.column());
    }

    /** Converts to and from text. A value that does not fit is returned unchanged, so that only its own pass fails. */
    private static Object convert(Object cell, DataType type) {
        try {
            return cell instanceof String || type.equals(DataType.TEXT)
                    ? TextParser.parse(type, TextFormatter.format(cell))
                    : cell;
        } catch (ValueException unfit) {
            return cell;
        }
    }

    /**
     * Returns the suffix of a pass's label. A long value is omitted, not truncated, because part of a secret would not
     * be masked.
     */
    private static String firstValue(Settings settings, Map<String, Object> values) {
        return settings.columns().stream()
                .findFirst()
                .map(mapping -> values.get(mapping.variable().name()))
                .map(TextFormatter::format)
                .filter(text -> !text.isBlank() && FITS_A_LABEL.matcher(text).matches())
                .map(text -> " (" + text + ")")
                .orElse("");
    }
}

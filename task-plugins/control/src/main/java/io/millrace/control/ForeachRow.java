package io.millrace.control;

import io.millrace.api.MillraceException;
import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.Table;
import io.millrace.api.data.TextFormatter;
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

/** A loop over the rows of a table variable. */
@TaskInfo(
        id = "foreach-row",
        name = "Foreach Row",
        description = "Runs its tasks once for each row of a table variable.",
        icon = "foreach-loop.svg")
public final class ForeachRow implements Enumerator<ForeachRow.Settings> {
    private static final Pattern FITS_A_LABEL = Pattern.compile("[^\\p{Cc}\\p{Zl}\\p{Zp}]{1,60}");

    /** The settings of a Foreach Row loop. */
    public record Settings(
            @Setting(label = "Table", description = "A variable of type table.")
            VariableName table,

            @Setting(label = "Columns", description = "The cells that each pass sees in variables.")
            List<Mapping> columns) {}

    /** One column and its variable. */
    public record Mapping(
            @Setting(label = "Column", description = "Its name in the table.", required = true)
            String column,

            @Setting(label = "Variable", description = "Holds the cell during each pass.", writes = true)
            VariableName variable) {}

    @Override
    public void validate(Settings settings, Problems problems) {
        Set<VariableName> seen = new HashSet<>();
        for (int i = 0; i < settings.columns().size(); i++) {
            VariableName variable = settings.columns().get(i).variable();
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
            for (Mapping mapping : settings.columns()) {
                Object cell = row.get(table.schema().indexOf(mapping.column()));
                if (cell == null) {
                    throw new MillraceException(
                            label + " of " + name + " has a null in the column " + Wording.quote(mapping.column())
                                    + ", and a variable cannot be null. Replace the null where the table is filled.");
                }
                values.put(mapping.variable().name(), cell);
            }
            passes.add(new Pass(label + firstValue(settings, values), values));
        }
        return passes;
    }

    /** A long value is left out and never cut, since part of a secret would not be masked. */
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

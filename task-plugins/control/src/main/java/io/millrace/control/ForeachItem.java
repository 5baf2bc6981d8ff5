package io.millrace.control;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import io.millrace.api.setting.Setting;
import io.millrace.api.setting.VariableName;
import io.millrace.api.task.Enumerator;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A loop over values typed into the package. */
@TaskInfo(
        id = "foreach-item",
        name = "Foreach Item",
        description = "Runs its tasks once for each item of a list.",
        icon = "foreach-loop.svg")
public final class ForeachItem implements Enumerator<ForeachItem.Settings> {
    /** The settings of a Foreach Item loop. */
    public record Settings(
            @Setting(
                    label = "Items",
                    description = "One for each pass, spelt to suit the variable's type, such as 42 or 2025-12-31.",
                    required = true)
            List<String> items,

            @Setting(label = "Variable", description = "Holds the item during each pass.", writes = true)
            VariableName variable) {}

    @Override
    public String summary(Settings settings) {
        return Wording.count(settings.items().size(), "item");
    }

    @Override
    public List<Pass> list(Settings settings, TaskContext context) {
        String variable = settings.variable().name();
        DataType type = context.variables()
                .find(variable)
                .orElseThrow(() -> new MillraceException(
                        variable + " cannot hold an item. Choose a variable that is not a table."))
                .type();
        List<Pass> passes = new ArrayList<>();
        for (String item : settings.items()) {
            try {
                passes.add(new Pass(item, Map.of(variable, TextParser.parse(type, item))));
            } catch (ValueException e) {
                throw new MillraceException(
                        "Item " + (passes.size() + 1) + " does not fit " + variable + ": " + e.getMessage(), e);
            }
        }
        return passes;
    }
}

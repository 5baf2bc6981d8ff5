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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Foreach Item loop, which runs one pass for each value in a fixed list. */
@TaskInfo(
        id = "foreach-item",
        name = "Foreach Item",
        description = "Runs its tasks once for each item of a list.",
        keywords = {"list", "each value", "iterate", "foreach loop container"},
        icon = "foreach-loop.svg")
public final class ForeachItem implements Enumerator<ForeachItem.Settings> {
    /** The settings of a Foreach Item loop. */
    public record Settings(
            @Setting(
                    label = "Items",
                    description = "One for each pass, written in the variable's type, such as 42 or 2025-12-31.",
                    required = true)
            List<String> items,

            @Setting(
                    label = "Variable",
                    description = "Holds the item during each pass.",
                    optional = true,
                    writes = true)
            VariableName variable,

            @Setting(
                    label = "More variables",
                    description = "Splits each item into one part for each variable, as in North|2025.",
                    writes = true)
            List<VariableName> furtherVariables,

            @Setting(
                    label = "Separator",
                    description = "Between the parts of an item, if there are several variables.",
                    defaultValue = "|",
                    required = true)
            String separator) {
        List<VariableName> variables() {
            return Stream.concat(Stream.of(variable), furtherVariables.stream())
                    .filter(VariableName::isSet)
                    .toList();
        }
    }

    @Override
    public String summary(Settings settings) {
        return Wording.count(settings.items().size(), "item");
    }

    @Override
    public List<Pass> list(Settings settings, TaskContext context) {
        List<VariableName> variables = settings.variables();
        List<Pass> passes = new ArrayList<>();
        for (String item : settings.items()) {
            String subject = "Item " + (passes.size() + 1);
            String[] parts =
                    variables.size() > 1 ? item.split(Pattern.quote(settings.separator()), -1) : new String[] {item};
            if (variables.size() > 1 && parts.length != variables.size()) {
                throw new MillraceException(subject + " has " + Wording.count(parts.length, "part") + " for "
                        + variables.size() + " variables. Put " + Wording.quote(settings.separator())
                        + " between the parts, and nowhere else.");
            }
            Map<String, Object> values = new HashMap<>();
            for (int i = 0; i < variables.size(); i++) {
                String variable = variables.get(i).name();
                values.put(variable, read(subject, parts[i], variable, context));
            }
            passes.add(new Pass(item, values));
        }
        return passes;
    }

    private static Object read(String subject, String text, String variable, TaskContext context) {
        DataType type = context.variables()
                .find(variable)
                .orElseThrow(() -> new MillraceException(
                        variable + " cannot hold an item. Choose a variable that is not a table."))
                .type();
        try {
            return TextParser.parse(type, text);
        } catch (ValueException e) {
            throw new MillraceException(subject + " does not fit " + variable + ": " + e.getMessage(), e);
        }
    }
}

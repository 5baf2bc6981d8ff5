package io.millrace.control;

import io.millrace.api.setting.Assignment;
import io.millrace.api.setting.Setting;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;

/** The Expression task, which evaluates an assignment to set a variable. */
@TaskInfo(
        id = "expression",
        name = "Expression",
        description = "Sets a variable to the result of an expression.",
        keywords = {"set variable", "assign", "formula", "calculate"},
        icon = "expression-task.svg",
        selfContained = true,
        onlyAssigns = true)
public final class ExpressionTask implements Task<ExpressionTask.Settings> {
    /** The settings of an Expression task. */
    public record Settings(
            @Setting(label = "Assignment", description = "Such as @Count = @Count + 1.")
            Assignment assignment) {}

    @Override
    public String summary(Settings settings) {
        return settings.assignment().text();
    }

    @Override
    public void execute(Settings settings, TaskContext context) {
        context.variables().assign(settings.assignment());
    }
}

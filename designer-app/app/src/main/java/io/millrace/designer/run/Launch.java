package io.millrace.designer.run;

import io.millrace.core.model.StepPath;
import java.util.Map;

/**
 * How the user has asked for a run.
 *
 * @param only the task or container to run alone, or the package
 * @param stepping whether to pause before the first task
 * @param from the task at which to resume, or the package
 * @param answers for each task whose outcome is unknown, whether its work was done
 */
public record Launch(StepPath only, boolean stepping, boolean resume, StepPath from, Map<String, Boolean> answers) {
    public static final Launch WHOLE = alone(StepPath.PACKAGE);
    public static final Launch STEPPING = new Launch(StepPath.PACKAGE, true, false, StepPath.PACKAGE, Map.of());

    public static Launch alone(StepPath task) {
        return new Launch(task, false, false, StepPath.PACKAGE, Map.of());
    }

    public static Launch from(StepPath task) {
        return new Launch(StepPath.PACKAGE, false, true, task, Map.of());
    }

    public static Launch answering(Map<String, Boolean> answers) {
        return new Launch(StepPath.PACKAGE, false, true, StepPath.PACKAGE, answers);
    }
}

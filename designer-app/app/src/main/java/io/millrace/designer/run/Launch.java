package io.millrace.designer.run;

import io.millrace.core.model.StepPath;

/**
 * How the user has asked for a run.
 *
 * @param only the task or container to run alone, or the package
 * @param stepping whether to pause before the first task
 * @param from the task at which to resume, or the package
 */
public record Launch(StepPath only, boolean stepping, boolean resume, StepPath from) {
    public static final Launch WHOLE = alone(StepPath.PACKAGE);
    public static final Launch STEPPING = new Launch(StepPath.PACKAGE, true, false, StepPath.PACKAGE);

    public static Launch alone(StepPath task) {
        return new Launch(task, false, false, StepPath.PACKAGE);
    }

    public static Launch from(StepPath task) {
        return new Launch(StepPath.PACKAGE, false, true, task);
    }
}

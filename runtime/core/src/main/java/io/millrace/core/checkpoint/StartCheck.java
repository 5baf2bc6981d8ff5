package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.Role;
import java.util.ArrayList;
import java.util.List;

/** Checks the task that a run is to start from, as far as it lies in the package that was started. */
public final class StartCheck {
    private StartCheck() {}

    static void check(StepPath from, OpenPackage open, Progress progress) {
        Step step = open.definition().root();
        List<String> key = new ArrayList<>();
        for (StepPath.Segment segment : from.segments()) {
            Role role = open.configurer().roleOf(step);
            if (role == Role.EXECUTE_PACKAGE) {
                return;
            }
            if (role.isLoop() && progress.finished(key).isPresent()) {
                throw new MillraceException("The loop " + Wording.quote(step.name())
                        + " has finished all its passes. Start from the loop itself to run them again.");
            }
            step = child(step, segment.name());
            key.add(segment.name());
        }
    }

    /** Returns a task of a container, or throws. */
    public static Step child(Step container, String name) {
        List<Step> tasks = container.isDataFlow() ? List.of() : container.children();
        return tasks.stream()
                .filter(task -> task.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new MillraceException(Wording.quote(container.name()) + " has no task "
                        + Wording.quote(name) + " to start from."
                        + Wording.suggest(name, tasks.stream().map(Step::name).toList())));
    }
}

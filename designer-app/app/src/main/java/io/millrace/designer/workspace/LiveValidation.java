package io.millrace.designer.workspace;

import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.Problem;
import io.millrace.core.validation.PackageValidator;
import io.millrace.core.validation.Validation;
import io.millrace.designer.widget.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The latest validation of a package that keeps changing, and the actions that wait for it to catch up. */
final class LiveValidation {
    private final Runnable onResult;
    private final Background validating = new Background();
    private final List<Runnable> waiting = new ArrayList<>();
    private Validation latest = Validation.NONE;
    private boolean current;

    LiveValidation(Runnable onResult) {
        this.onResult = onResult;
    }

    Validation latest() {
        return latest;
    }

    void whenCurrent(Runnable action) {
        if (current) {
            action.run();
        } else {
            waiting.add(action);
        }
    }

    /** Forgets all that belonged to another package. */
    void reset() {
        latest = Validation.NONE;
        waiting.clear();
    }

    /** Takes what sees the result first, and says whether it has changed the package and so started another validation. */
    void start(PackageDefinition definition, StepConfigurer configurer, Predicate<Validation> supersedes) {
        current = false;
        validating.replace(
                () -> PackageValidator.validate(definition, configurer),
                result -> {
                    if (!supersedes.test(result)) {
                        accept(result);
                    }
                },
                failure -> accept(new Validation(
                        List.of(new Problem(Problem.Severity.ERROR, StepPath.PACKAGE, List.of(), failure)),
                        Map.of(),
                        Map.of())));
    }

    /** Takes the facts of a superseded result, but not its problems, which are already mended. */
    void keepFacts(Validation result) {
        latest = new Validation(latest.problems(), result.facts(), result.scopes());
    }

    private void accept(Validation result) {
        latest = result;
        current = true;
        onResult.run();
        List<Runnable> due = List.copyOf(waiting);
        waiting.clear();
        due.forEach(Runnable::run);
    }
}

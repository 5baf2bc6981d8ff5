package io.millrace.core.validation;

import io.millrace.api.data.Schema;
import io.millrace.api.data.Value;
import io.millrace.api.setting.InputFile;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.configure.LinkCheck;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.dataflow.FlowPlanner;
import io.millrace.core.dataflow.PlannedComponent;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.variable.ParameterValues;
import io.millrace.core.variable.Scope;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds every problem of a package. It runs no task, and reads and writes no data. */
public final class PackageValidator {
    private final StepConfigurer configurer;
    private final ProblemList problems = new ProblemList();
    private final Map<StepPath, StepFacts> facts = new HashMap<>();

    private PackageValidator(StepConfigurer configurer) {
        this.configurer = configurer;
    }

    /** Checks a package as it stands, where a parameter with no default is simply not known yet. */
    public static Validation validate(PackageDefinition definition, StepConfigurer configurer) {
        return new PackageValidator(configurer).check(definition, Map.of());
    }

    /** Checks a package that is about to run with these parameter values. */
    public static Validation validateRun(
            PackageDefinition definition, StepConfigurer configurer, Map<String, Value> given) {
        PackageValidator validator = new PackageValidator(configurer);
        ParameterValues.requireAll(definition, given, validator.problems);
        return validator.check(definition, given);
    }

    private Validation check(PackageDefinition definition, Map<String, Value> given) {
        Map<String, Value> parameters = ParameterValues.settle(definition, given, configurer.folder(), problems);
        checkTask(definition.root(), StepPath.PACKAGE, Scope.ofPackage(definition.name(), parameters));
        return new Validation(problems.all(), Map.copyOf(facts));
    }

    private void checkTask(Step task, StepPath path, Scope scope) {
        configurer.configureTask(task, path, scope, problems).ifPresent(configured -> {
            facts.put(path, new StepFacts(scope, configured.summary(), Schema.EMPTY, List.of()));
            checkFiles(configured);
        });
        if (task.isDataFlow()) {
            FlowPlanner.forChecking(configurer, scope, problems)
                    .plan(task, path)
                    .forEach(component -> noteComponent(component, scope));
        } else {
            LinkCheck.check(task, path, problems);
            task.children().forEach(child -> checkTask(child, path.child(child.name()), scope.forTask(child.name())));
        }
    }

    private void noteComponent(PlannedComponent component, Scope scope) {
        ConfiguredStep configured = component.configured();
        facts.put(
                configured.path(), new StepFacts(scope, configured.summary(), component.input(), component.outputs()));
        checkFiles(configured);
    }

    /** Only a warning, since an earlier task or another program may yet bring the file. */
    private static void checkFiles(ConfiguredStep configured) {
        for (BoundSettings.Reference reference : configured.settings().references()) {
            if (reference.value() instanceof InputFile file && !Files.exists(file.path())) {
                configured.problems().warning(reference.setting(), file.path() + " does not exist yet.");
            }
        }
    }
}

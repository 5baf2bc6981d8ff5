package io.millrace.core.run;

import io.millrace.api.data.Value;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.dataflow.FlowTuning;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.validation.PackageValidator;
import io.millrace.core.validation.Validation;
import java.util.Map;

/**
 * All that decides a run.
 *
 * @param definition already {@linkplain PackageDefinition#inEnvironment in its environment}
 * @param parameters the values that replace defaults, by full name
 * @param inDesigner whether the defaults of required parameters may be used
 */
public record RunRequest(
        PackageDefinition definition,
        StepConfigurer configurer,
        Map<String, Value> parameters,
        FlowTuning tuning,
        boolean inDesigner,
        Calls calls) {
    /** Has the last word on each package that this one calls. */
    @FunctionalInterface
    public interface Calls {
        RunRequest prepare(StepPath call, RunRequest called);
    }

    public RunRequest(
            PackageDefinition definition,
            StepConfigurer configurer,
            Map<String, Value> parameters,
            FlowTuning tuning,
            boolean inDesigner) {
        this(definition, configurer, parameters, tuning, inDesigner, (call, called) -> called);
    }

    public RunRequest(
            PackageDefinition definition, StepConfigurer configurer, Map<String, Value> parameters, FlowTuning tuning) {
        this(definition, configurer, parameters, tuning, false);
    }

    public Validation validate() {
        return PackageValidator.validateRun(definition, configurer, parameters, inDesigner);
    }
}

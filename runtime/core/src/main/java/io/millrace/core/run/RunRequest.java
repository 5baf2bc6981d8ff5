package io.millrace.core.run;

import io.millrace.api.data.Value;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.dataflow.FlowTuning;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.validation.PackageValidator;
import io.millrace.core.validation.Validation;
import java.util.Map;

/**
 * All that decides a run.
 *
 * @param parameters the values that replace defaults, by the parameter's name
 */
public record RunRequest(
        PackageDefinition definition, StepConfigurer configurer, Map<String, Value> parameters, FlowTuning tuning) {
    public Validation validate() {
        return PackageValidator.validateRun(definition, configurer, parameters);
    }
}

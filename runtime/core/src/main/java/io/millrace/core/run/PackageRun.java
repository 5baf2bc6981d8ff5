package io.millrace.core.run;

import io.millrace.api.data.Value;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunListener;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.Problem;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.variable.ParameterValues;
import io.millrace.core.variable.Scope;
import java.util.List;
import java.util.Map;

/** One run of a package, in this process. */
public final class PackageRun {
    private final RunRequest request;
    private final RunListener listener;
    private final StopSignal stop = new StopSignal();

    public PackageRun(RunRequest request, RunListener listener) {
        this.request = request;
        this.listener = listener;
    }

    /**
     * Validates the whole package, runs it, and returns when it has ended.
     *
     * @throws InvalidPackageException before any event, if validation finds an error
     */
    public Outcome execute() {
        List<Problem> errors = request.validate().errors();
        if (!errors.isEmpty()) {
            throw new InvalidPackageException(errors);
        }
        PackageDefinition definition = request.definition();
        Map<String, Value> parameters = ParameterValues.settle(
                definition, request.parameters(), request.configurer().folder(), new ProblemList());
        try (RunServices services = new RunServices(request, listener)) {
            Scope scope = Scope.ofPackage(definition.name(), parameters);
            return new StepRun(services, definition.root(), StepPath.PACKAGE, scope, stop).execute();
        }
    }

    /** Asks the run to end, from any thread, and returns at once. The run ends within two seconds. */
    public void stop() {
        stop.stop();
    }
}

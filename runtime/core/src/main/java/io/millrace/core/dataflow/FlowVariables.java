package io.millrace.core.dataflow;

import io.millrace.api.setting.VariableName;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.variable.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The variables of one data flow: it reads them as they were at its start, and what it sets counts only if it succeeds. */
final class FlowVariables {
    private final FlowEnvironment environment;
    private final Scope atStart;
    private final Scope trial;
    private final Map<String, Object> due = new LinkedHashMap<>();

    /** First locks those that its components write, so that no parallel task's update is lost in between. */
    FlowVariables(Step flow, StepPath path, FlowEnvironment environment) {
        this.environment = environment;
        List<String> written = flow.children().stream()
                .filter(this::mayWrite)
                .flatMap(step -> environment
                        .open()
                        .configurer()
                        .configureComponent(step, path.child(step.name()), environment.scope(), new ProblemList())
                        .stream())
                .flatMap(component -> component.settings().references().stream())
                .filter(reference -> reference.spec().declared().writes())
                .map(reference -> ((VariableName) reference.value()).name())
                .toList();
        if (!written.isEmpty()) {
            environment.task().variables().lock(written);
        }
        this.atStart = environment.scope().snapshot();
        this.trial = atStart.snapshot();
    }

    private boolean mayWrite(Step component) {
        return environment
                .open()
                .configurer()
                .catalog()
                .find(component.type())
                .filter(type -> type.settings().all().stream()
                        .anyMatch(setting -> setting.declared().writes()))
                .isPresent();
    }

    Scope atStart() {
        return atStart;
    }

    synchronized void setOnSuccess(String name, Object value) {
        trial.set(name, value);
        due.put(name, value);
    }

    void apply() {
        Map<String, Object> values;
        synchronized (this) {
            values = new LinkedHashMap<>(due);
        }
        values.forEach(environment.task().variables()::set);
    }
}

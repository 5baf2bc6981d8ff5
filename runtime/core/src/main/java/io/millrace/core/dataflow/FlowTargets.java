package io.millrace.core.dataflow;

import io.millrace.api.setting.ConnectionName;
import io.millrace.api.setting.VariableName;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.BoundSettings;
import java.util.ArrayList;
import java.util.List;

/** The names of the variables and connections that a data flow's components write. */
record FlowTargets(List<String> variables, List<String> connections) {
    static FlowTargets of(Step flow, StepPath path, FlowEnvironment environment) {
        StepConfigurer configurer = environment.open().configurer();
        FlowTargets targets = new FlowTargets(new ArrayList<>(), new ArrayList<>());
        flow.children().stream()
                .filter(step -> mayWrite(step, configurer))
                .flatMap(
                        step -> configurer
                                .configureComponent(
                                        step, path.child(step.name()), environment.scope(), new ProblemList())
                                .stream())
                .flatMap(component -> component.settings().references().stream())
                .filter(reference -> reference.spec().declared().writes())
                .forEach(targets::add);
        return targets;
    }

    private static boolean mayWrite(Step component, StepConfigurer configurer) {
        return configurer
                .catalog()
                .find(component.type())
                .filter(type -> type.settings().all().stream()
                        .anyMatch(setting -> setting.declared().writes()))
                .isPresent();
    }

    private void add(BoundSettings.Reference reference) {
        if (reference.value() instanceof VariableName variable) {
            variables.add(variable.name());
        } else if (reference.value() instanceof ConnectionName connection) {
            connections.add(connection.name());
        }
    }
}

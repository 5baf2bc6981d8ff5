package io.millrace.script.component;

import io.millrace.api.Cancellation;
import io.millrace.api.Location;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Variables;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.setting.ConnectionName;
import io.millrace.script.Execution;
import io.millrace.script.ListedVariables;
import io.millrace.script.compile.CompiledScript;
import io.millrace.script.compile.Scripts;
import io.millrace.script.effect.SideEffects;
import io.millrace.script.rows.ComponentScript;
import io.millrace.script.rows.Layout;

/** A script that has been compiled against its columns. */
record PlannedScript(
        Declaration declared,
        Location location,
        Variables variables,
        Layout layout,
        CompiledScript<ComponentScript> code) {
    static PlannedScript of(Declaration declared, Location location, PlanContext context) {
        Layout layout = LayoutBuilder.layOut(declared, context.input(), context.problems());
        CompiledScript<ComponentScript> code = Scripts.compile(
                location.projectFolder(),
                declared.script().text(),
                ComponentScript.class,
                Generator.generate(declared.kind(), Accessors.of(layout)));
        code.reportErrors("script", context.problems());
        return new PlannedScript(declared, location, context.variables(), layout, code);
    }

    Execution executionIn(FlowContext flow) {
        return executionIn(flow, flow.cancellation());
    }

    Execution executionIn(FlowContext flow, Cancellation cancellation) {
        Execution.Lender listed = new Execution.Lender() {
            @Override
            public <C> C open(String name, Class<C> type) {
                if (!declared.connections().contains(new ConnectionName(name))) {
                    throw new MillraceException("The script may not open " + Wording.quote(name) + ". Add it to "
                            + Declaration.CONNECTIONS + " (connections).");
                }
                return flow.connections().open(name, type);
            }
        };
        return new Execution(
                flow.events(),
                listed,
                cancellation,
                location,
                ListedVariables.deferring(variables, declared.readOnlyVariables(), declared.readWriteVariables(), flow),
                new SideEffects(flow::beginSideEffect));
    }
}

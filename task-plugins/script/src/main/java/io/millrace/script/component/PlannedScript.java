package io.millrace.script.component;

import io.millrace.api.Cancellation;
import io.millrace.api.Location;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Variables;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.setting.ConnectionName;
import io.millrace.script.ListedVariables;
import io.millrace.script.ScriptContext;
import io.millrace.script.UntrackedEffects;
import io.millrace.script.compile.CompiledScript;
import io.millrace.script.compile.ScriptCompiler;
import io.millrace.script.rows.ComponentScript;
import io.millrace.script.rows.ScriptLayout;
import io.millrace.toolkit.effect.SideEffectTracker;

/** A Script Component's script, compiled against its columns during planning, with everything needed to run it. */
record PlannedScript(
        ComponentSettings declared,
        Location location,
        Variables variables,
        ScriptLayout layout,
        CompiledScript<ComponentScript> code) {
    static PlannedScript of(ComponentSettings declared, Location location, PlanContext context) {
        ScriptLayout layout = LayoutBuilder.layOut(declared, context.input(), context.problems());
        CompiledScript<ComponentScript> code = ScriptCompiler.compile(
                location.codeFolder(),
                declared.script().text(),
                ComponentScript.class,
                SuperclassGenerator.generate(declared.kind(), Accessors.of(layout)));
        code.reportErrors("script", context.problems());
        return new PlannedScript(declared, location, context.variables(), layout, code);
    }

    /** Returns the code for one instance of the script, which pauses at its breakpoints if it has any. */
    CompiledScript<ComponentScript> codeFor(FlowContext flow) {
        return flow.debugger(declared.script()).map(code::debuggedBy).orElse(code);
    }

    ScriptContext newContext(FlowContext flow) {
        return newContext(flow, flow.cancellation());
    }

    ScriptContext newContext(FlowContext flow, Cancellation cancellation) {
        ScriptContext.ConnectionOpener listed = new ScriptContext.ConnectionOpener() {
            @Override
            public <C> C open(String name, Class<C> type) {
                if (!declared.connections().contains(new ConnectionName(name))) {
                    throw new MillraceException(
                            "The script may not open " + Wording.quote(name) + ". Add it to \"connections\".");
                }
                return flow.connections().open(name, type);
            }
        };
        SideEffectTracker effects = new SideEffectTracker(flow::beginSideEffect);
        // Independent rows may be processed on Spark's executors, which cannot record a side effect.
        if (declared.kind() != ScriptKind.INDEPENDENT_TRANSFORMATION) {
            UntrackedEffects.assume(declared.script(), effects);
        }
        return new ScriptContext(
                flow.events(),
                listed,
                cancellation,
                location,
                ListedVariables.forComponent(
                        variables, declared.readOnlyVariables(), declared.readWriteVariables(), flow),
                effects);
    }
}

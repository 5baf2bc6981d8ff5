package io.millrace.core.dataflow;

import io.millrace.api.MillraceException;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginType;

/** Ends a data flow, in the name of the component at fault. */
final class FlowFailure extends MillraceException {
    private final StepPath source;

    FlowFailure(StepPath source, String message, Throwable cause) {
        super(message, cause);
        this.source = source;
    }

    StepPath source() {
        return source;
    }

    /** Runs a component's code on its time, and puts its name to whatever goes wrong. */
    static <T> T calling(PlannedComponent component, PluginType.Call<T> code) {
        PlannedComponent outer = Stopwatch.switchTo(component);
        try {
            return component.type().call(code);
        } catch (FlowFailure e) {
            throw e;
        } catch (MillraceException e) {
            throw new FlowFailure(component.path(), e.getMessage(), e);
        } finally {
            Stopwatch.switchTo(outer);
        }
    }

    /** As {@link #calling}. */
    static void running(PlannedComponent component, PluginType.Action code) {
        calling(component, () -> {
            code.run();
            return true;
        });
    }
}

package io.millrace.api.flow;

import io.millrace.api.Plugin;

/** Takes rows out of a data flow. The class carries {@link ComponentInfo}. */
public interface Destination<S extends Record> extends Plugin<S> {
    /** Checks the input's columns, and says how rows are to be written. */
    DestinationPlan<?> plan(S settings, PlanContext context);
}

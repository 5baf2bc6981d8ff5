package io.millrace.api.flow;

import io.millrace.api.Plugin;
import java.io.IOException;

/** Brings rows into a data flow. The class carries {@link ComponentInfo}. */
public interface Source<S extends Record> extends Plugin<S> {
    /**
     * Looks at the real data when a data flow starts, and returns the settings with their snapshot of its columns brought
     * up to date. The whole flow is then planned again.
     */
    default S refresh(S settings, FlowContext context) throws IOException {
        return settings;
    }

    /** Says what columns come out and where the rows are, from the settings alone. */
    SourcePlan plan(S settings, PlanContext context);
}

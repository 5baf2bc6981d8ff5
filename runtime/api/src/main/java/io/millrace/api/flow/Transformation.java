package io.millrace.api.flow;

import io.millrace.api.Plugin;

/** Changes or routes the rows of a data flow. The class carries {@link ComponentInfo}. */
public interface Transformation<S extends Record> extends Plugin<S> {
    /**
     * Called when a data flow starts, before {@link #plan}, for work that is too slow for every edit: returns the settings with
     * their snapshot of the output's columns brought up to date. If a plan has no columns until then, the components after it are
     * checked when the data flow starts.
     */
    default S refresh(S settings, PlanContext context) {
        return settings;
    }

    /** Works out the outputs from the input's columns, and says how to make a worker. */
    TransformationPlan plan(S settings, PlanContext context);
}

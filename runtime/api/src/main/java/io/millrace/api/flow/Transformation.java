package io.millrace.api.flow;

import io.millrace.api.Plugin;

/** Changes or routes the rows of a data flow. The class carries {@link ComponentInfo}. */
public interface Transformation<S extends Record> extends Plugin<S> {
    /** Works out the outputs from the input's columns, and says how to make a worker. */
    TransformationPlan plan(S settings, PlanContext context);
}

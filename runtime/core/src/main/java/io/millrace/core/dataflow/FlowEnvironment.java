package io.millrace.core.dataflow;

import io.millrace.api.Cancellation;
import io.millrace.api.task.TaskContext;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.event.StepEvents;
import io.millrace.core.variable.Scope;
import java.util.concurrent.Executor;

/**
 * What the control flow lends to a data flow.
 *
 * @param task its variables, connections and cancellation
 * @param threads runs each piece of work at once, on a thread of its own
 */
public record FlowEnvironment(
        OpenPackage open,
        Scope scope,
        StepEvents events,
        TaskContext task,
        FlowTransaction transaction,
        FlowTuning tuning,
        FlowProbe probe,
        Executor threads) {
    Cancellation cancellation() {
        return task.cancellation();
    }
}

package io.millrace.core.dataflow;

import io.millrace.api.Cancellation;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.event.StepEvents;
import io.millrace.core.variable.Scope;
import java.util.concurrent.Executor;

/**
 * What the control flow lends to a data flow.
 *
 * @param threads runs each piece of work at once, on a thread of its own
 */
public record FlowEnvironment(
        StepConfigurer configurer,
        Scope scope,
        StepEvents events,
        Cancellation cancellation,
        FlowTuning tuning,
        Executor threads) {}

package io.millrace.core.run;

import io.millrace.core.event.Trail;
import io.millrace.core.variable.Scope;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings in which a step runs.
 *
 * @param owner the step that waits for it: its container, the task that called its package, or the one that raised its event
 * @param tally where its errors count
 */
record Frame(
        RunningPackage running,
        @Nullable StepRun owner,
        Scope scope,
        @Nullable Trail trail,
        ErrorTally tally,
        StopSignal stop) {}

package io.millrace.designer.run;

import io.millrace.core.event.EventKind;
import io.millrace.core.model.StepPath;
import org.jspecify.annotations.Nullable;

/**
 * A line of Execution Results: a task or loop pass with its state, or one of its messages.
 *
 * @param kind OnPreExecute for a task or pass
 * @param source in the open package; for a step of a called package, the task that called it
 */
record ResultRow(
        int depth,
        EventKind kind,
        StepPath source,
        String name,
        String message,
        @Nullable TaskState task) {}

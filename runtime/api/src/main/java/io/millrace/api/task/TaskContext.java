package io.millrace.api.task;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.Variables;

/** What a running task can reach. Millrace implements it. */
public interface TaskContext {
    /** Fires events in the task's name. */
    Events events();

    /** The parameters and variables in scope. */
    Variables variables();

    /** Long work checks this often. A task that ignores Stop is abandoned. */
    Cancellation cancellation();
}

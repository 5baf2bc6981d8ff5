package io.millrace.api.task;

import io.millrace.api.Plugin;

/** A step of a control flow. The class carries {@link TaskInfo}. */
public interface Task<S extends Record> extends Plugin<S> {
    /**
     * Does the work, on a thread of its own. The task fails if this throws or fires an error event; throw {@link
     * io.millrace.api.MillraceException} to word the message yourself.
     */
    void execute(S settings, TaskContext context) throws Exception;
}

package io.millrace.api.task;

import io.millrace.api.data.Value;
import io.millrace.api.data.Variables;
import io.millrace.api.setting.Assignment;
import io.millrace.api.setting.Expression;
import java.util.Collection;

/**
 * The variables of a running task, which it may also change. Safe from any thread. A name that is unknown or cannot be
 * written, and a value that does not fit, throw a {@link io.millrace.api.MillraceException} that says so.
 */
public interface TaskVariables extends Variables {
    /**
     * Sets a variable, waiting while another task has it {@linkplain #lock locked}. Variables are never null.
     *
     * @param value a {@link io.millrace.api.data.Table}, a {@link java.nio.file.Path}, or an object of any {@linkplain
     *     io.millrace.api.data.DataType.Kind#javaType kind's class}; it is converted only where nothing is lost
     */
    void set(String name, Object value);

    /**
     * Keeps other tasks from writing these variables until this task ends, so that it can read, change and write them. Call
     * it once, with all of them.
     */
    void lock(Collection<String> names);

    /** Carries out an assignment as one step, so that no parallel task's update is lost. */
    void assign(Assignment assignment);

    /** Returns the value of an expression now. */
    Value evaluate(Expression expression);
}

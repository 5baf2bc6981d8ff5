package io.millrace.api.task;

import io.millrace.api.Plugin;
import java.util.List;
import java.util.Map;

/** A kind of Foreach loop: it lists the passes, and Millrace runs the loop's tasks for each. The class carries {@link TaskInfo}. */
public interface Enumerator<S extends Record> extends Plugin<S> {
    /** Lists the passes, in order, before the first one starts. */
    List<Pass> list(S settings, TaskContext context) throws Exception;

    /**
     * One pass of a loop.
     *
     * @param label what events and Execution Results call it, such as a file's name
     * @param variables what the pass sees in these variables, as {@link TaskVariables#set} takes it
     */
    record Pass(String label, Map<String, Object> variables) {
        /** Copies the values. */
        public Pass {
            variables = Map.copyOf(variables);
        }
    }
}

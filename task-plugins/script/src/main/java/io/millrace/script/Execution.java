package io.millrace.script;

import io.millrace.api.Location;
import io.millrace.api.MillraceException;
import io.millrace.api.task.TaskContext;

/** What a {@link Script} works with. It arrives by way of the thread, so that a script needs no constructor. */
record Execution(TaskContext context, Location location, ListedVariables variables) {
    private static final ThreadLocal<Execution> CURRENT = new ThreadLocal<>();

    static Execution current() {
        Execution execution = CURRENT.get();
        if (execution == null) {
            throw new MillraceException("A Script can be created only on the thread of a running Script Task.");
        }
        return execution;
    }

    ScriptResult run(Class<? extends Script> main) throws Exception {
        CURRENT.set(this);
        try {
            Script script = main.getConstructor().newInstance();
            script.run();
            return script.scriptResult();
        } finally {
            CURRENT.remove();
        }
    }
}

package io.millrace.core.dataflow;

import io.millrace.core.variable.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The variables of one data flow: it reads them as they were at its start, and what it sets counts only if it succeeds. */
final class FlowVariables {
    private final Scope atStart;
    private final Scope trial;
    private final Map<String, Object> due = new LinkedHashMap<>();

    /** First locks those that its components write, so that no parallel task's update is lost in between. */
    FlowVariables(List<String> written, FlowEnvironment environment) {
        if (!written.isEmpty()) {
            environment.task().variables().lock(written);
        }
        this.atStart = environment.scope().snapshot();
        this.trial = atStart.snapshot();
    }

    Scope atStart() {
        return atStart;
    }

    synchronized void setOnSuccess(String name, Object value) {
        trial.set(name, value);
        due.put(name, value);
    }

    synchronized Map<String, Object> due() {
        return new LinkedHashMap<>(due);
    }
}

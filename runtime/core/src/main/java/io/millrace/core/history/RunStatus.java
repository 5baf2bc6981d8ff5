package io.millrace.core.history;

import io.millrace.core.event.Outcome;
import java.util.Locale;

/** How a run in the history ended. The database holds these names. */
public enum RunStatus {
    RUNNING,
    SUCCEEDED,
    FAILED,
    STOPPED,
    /** Its process ended before it did. */
    KILLED;

    static RunStatus of(Outcome outcome) {
        return switch (outcome) {
            case SUCCESS -> SUCCEEDED;
            case FAILURE -> FAILED;
            case CANCELLED -> STOPPED;
        };
    }

    public String label() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}

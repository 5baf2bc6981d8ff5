package io.millrace.core.plugin;

import java.util.Locale;

/** Where a kind of step can stand, and who runs it. */
public enum Role {
    /** The package itself. */
    PACKAGE,
    /** The task that holds components. */
    DATA_FLOW,
    TASK,
    SOURCE,
    TRANSFORMATION,
    DESTINATION;

    public boolean isComponent() {
        return this == SOURCE || this == TRANSFORMATION || this == DESTINATION;
    }

    public boolean isTask() {
        return this != PACKAGE && !isComponent();
    }

    /** Returns the word by which users know it. */
    public String label() {
        return isTask() ? "Task" : name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}

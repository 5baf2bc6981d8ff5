package io.millrace.core.plugin;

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
}

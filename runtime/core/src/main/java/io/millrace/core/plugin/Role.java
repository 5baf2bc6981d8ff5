package io.millrace.core.plugin;

/** Where a kind of step can stand, and who runs it. */
public enum Role {
    /** The package, the project, a handler or a task's options: they have settings, but are in no toolbox. */
    STRUCTURE("Part of a package"),
    /** The task that holds components. */
    DATA_FLOW("Task"),
    EXECUTE_PACKAGE("Task"),
    TASK("Task"),
    SEQUENCE("Container"),
    FOR_LOOP("Container"),
    FOREACH("Container"),
    CONNECTION("Connection"),
    SOURCE("Source"),
    TRANSFORMATION("Transformation"),
    DESTINATION("Destination");

    private final String label;

    Role(String label) {
        this.label = label;
    }

    public boolean isComponent() {
        return this == SOURCE || this == TRANSFORMATION || this == DESTINATION;
    }

    /** Returns whether it stands in a control flow, as containers do too. */
    public boolean isTask() {
        return this != STRUCTURE && this != CONNECTION && !isComponent();
    }

    public boolean isContainer() {
        return this == SEQUENCE || isLoop();
    }

    public boolean isLoop() {
        return this == FOR_LOOP || this == FOREACH;
    }

    /** Returns the word by which users know it. */
    public String label() {
        return label;
    }
}

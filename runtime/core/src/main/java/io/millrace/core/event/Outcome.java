package io.millrace.core.event;

/** How a task or package ended. */
public enum Outcome {
    SUCCESS("Success"),
    FAILURE("Failure"),
    CANCELLED("Cancelled");

    private final String label;

    Outcome(String label) {
        this.label = label;
    }

    /** Returns the spelling in event streams. */
    public String label() {
        return label;
    }
}

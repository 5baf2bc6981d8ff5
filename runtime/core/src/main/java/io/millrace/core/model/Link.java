package io.millrace.core.model;

/** An arrow into a step from one beside it. */
public sealed interface Link permits Constraint, DataPath {
    /** Returns the name of the step that the arrow leaves. */
    String from();

    Link withFrom(String name);
}

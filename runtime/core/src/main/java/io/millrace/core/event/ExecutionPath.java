package io.millrace.core.event;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Identifies one execution of a step or loop pass, and links to the execution that started it, like a frame of a call
 * stack. Instances are compared by identity.
 */
public final class ExecutionPath {
    public enum Kind {
        PACKAGE,
        TASK,
        PASS,
        HANDLER
    }

    private final @Nullable ExecutionPath parent;
    private final Kind kind;
    private final String label;
    private final boolean called;

    /** The label is the step's name or the pass's label. The parent of a handler is the task that raised its event. */
    public ExecutionPath(@Nullable ExecutionPath parent, Kind kind, String label, boolean called) {
        this.parent = parent;
        this.kind = kind;
        this.label = label;
        this.called = called;
    }

    public @Nullable ExecutionPath parent() {
        return parent;
    }

    public Kind kind() {
        return kind;
    }

    public String label() {
        return label;
    }

    /** Returns whether the step belongs to a package that another has called. */
    public boolean isInCalledPackage() {
        return called;
    }

    /** Returns whether this execution, or one around it, is of a kind. */
    public boolean isWithin(Kind wanted) {
        return kind == wanted || (parent != null && parent.isWithin(wanted));
    }

    /** Returns the labels of the passes around it, the outermost first and with commas between, or null for none. */
    @Nullable
    String passes() {
        String outer = parent == null ? null : parent.passes();
        if (kind != Kind.PASS) {
            return outer;
        }
        return outer == null ? label : outer + ", " + label;
    }

    /** Lists the labels of one kind from the outermost to this one, such as the passes of nested loops. */
    public List<String> labels(Kind wanted) {
        Deque<String> labels = new ArrayDeque<>();
        for (ExecutionPath executionPath = this; executionPath != null; executionPath = executionPath.parent) {
            if (executionPath.kind == wanted) {
                labels.push(executionPath.label);
            }
        }
        return List.copyOf(labels);
    }
}

package io.millrace.core.locking;

/** A running step. Locks belong to steps and not to threads. */
@FunctionalInterface
public interface LockHolder {
    /** Returns whether this is the other, or runs while the other waits for it, as a task's event handler does. */
    boolean runsWithin(LockHolder other);

    /** Names it in a message. */
    default String describe() {
        return "a step";
    }
}

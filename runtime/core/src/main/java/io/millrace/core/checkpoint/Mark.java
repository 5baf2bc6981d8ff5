package io.millrace.core.checkpoint;

import io.millrace.api.task.Enumerator;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.model.StepPath;
import io.millrace.core.variable.Cell;
import io.millrace.core.variable.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The place in the checkpoint of one execution of a step, or of one pass. By default it keeps nothing, and nothing is skipped. */
public interface Mark {
    Mark NONE = new Mark() {};

    /** How far the earlier run took a step. */
    enum Earlier {
        UNFINISHED,
        HANDLERS_DUE,
        FINISHED
    }

    /** Runs a write while no other task may write that variable. */
    @FunctionalInterface
    interface Guard extends BiConsumer<Cell, Runnable> {}

    default Mark task(StepPath path, Scope scope) {
        return this;
    }

    default Mark pass(long number, Scope scope) {
        return this;
    }

    default Mark called(Path file, OpenPackage open, Scope scope) {
        return this;
    }

    /** Returns the mark for a handler of this step's events, which is never skipped and whose writes count as this step's. */
    default Mark handler() {
        return this;
    }

    /** Says how far the step got before and, unless it is unfinished, does to the variables what it did then. */
    default Earlier restore(Guard guard) {
        return Earlier.UNFINISHED;
    }

    /** As {@link #restore} for a loop's finished passes from this one on. Returns how many they are. */
    default long restorePasses(long first, Guard guard) {
        return 0;
    }

    /** Returns the passes that a Foreach listed before. */
    default Optional<List<Enumerator.Pass>> listed() {
        return Optional.empty();
    }

    default void list(List<Enumerator.Pass> passes) {}

    /** Returns the task here that the run is to start from, or that holds it. */
    default Optional<String> startsFrom() {
        return Optional.empty();
    }

    /** Makes a task here run again, whatever it did before. */
    default void forget(String task) {}

    /** For a new try: makes all inside the step run again. */
    default void forgetInside() {}

    /** For a transaction: nothing inside the step counts as finished until the step does. */
    default void holdBackInside() {}

    /** Notes a write, and whether it only added to the old value. */
    default void wrote(Cell cell, Object before, Object after, boolean added) {}

    default void finish(boolean handlersDue) {}

    /** Hands the step's writes to what holds it, however it has ended. */
    default void end() {}
}

package io.millrace.core.run;

import io.millrace.api.FileSet;
import io.millrace.api.Wording;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.connection.StepTransaction;
import io.millrace.core.debug.Debugger;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.ExecutionPath;
import io.millrace.core.event.RunEvent;
import io.millrace.core.locking.LockHolder;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.Role;
import io.millrace.core.variable.VariableCell;
import io.millrace.core.variable.VariableLocks;
import io.millrace.core.variable.VariableScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state of one execution of a package, container, task or handler: its scope, errors and transaction. It also
 * raises the step's events. {@link StepLifecycle} drives it.
 */
final class StepRun implements LockHolder, StepCheckpoint.VariableGuard {
    private final StepFrame frame;
    private final Step step;
    private final StepPath path;
    private final VariableScope scope;
    private final StepCheckpoint checkpoint;
    private final ExecutionPath executionPath;
    private volatile ErrorCounter errors = new ErrorCounter();
    private volatile @Nullable RunEvent lastError;
    private volatile @Nullable StepTransaction transaction;
    private volatile boolean inDoubt;
    private volatile Optional<FileSet> listed = Optional.empty();
    private TaskSlots slots = TaskSlots.UNLIMITED;

    /** The given scope is the step's own, which includes its variables. */
    StepRun(StepFrame frame, Step step, StepPath path, VariableScope scope, StepCheckpoint checkpoint) {
        this.checkpoint = checkpoint;
        this.frame = frame;
        this.step = step;
        this.path = path;
        this.scope = scope;
        ExecutionPath.Kind kind = path.isPackage()
                ? ExecutionPath.Kind.PACKAGE
                : path.is(StepPath.Kind.HANDLER) ? ExecutionPath.Kind.HANDLER : ExecutionPath.Kind.TASK;
        this.executionPath = new ExecutionPath(
                frame.executionPath(), kind, step.name(), frame.running().caller() != null);
    }

    StepFrame frame() {
        return frame;
    }

    Step step() {
        return step;
    }

    StepPath path() {
        return path;
    }

    VariableScope scope() {
        return scope;
    }

    StepCheckpoint checkpoint() {
        return checkpoint;
    }

    ExecutionPath executionPath() {
        return executionPath;
    }

    /** Sets the files that this step lists, if it is a loop over files. */
    void setListedFiles(Optional<FileSet> files) {
        listed = files;
    }

    /** Returns the file sets that this step and its enclosing loops list. */
    List<FileSet> listedByLoops() {
        List<FileSet> all = new ArrayList<>();
        for (StepRun around = this; around != null; around = around.frame.owner()) {
            around.listed.ifPresent(all::add);
        }
        return all;
    }

    /** Returns the errors of the current attempt. */
    ErrorCounter errors() {
        return errors;
    }

    /** Forgets the errors of a failed attempt. */
    void resetErrors() {
        errors = new ErrorCounter();
    }

    /** Marks the outcome of the step's work as unknown, so that neither it nor an enclosing step is retried. */
    void markInDoubt() {
        for (StepRun outer = this; outer != null; outer = outer.frame().owner()) {
            outer.inDoubt = true;
        }
    }

    boolean isInDoubt() {
        return inDoubt;
    }

    Role role() {
        return frame.running().open().configurer().roleOf(step);
    }

    /** Returns whether the step is a task or data flow, as opposed to a container. */
    boolean isLeaf() {
        Role role = role();
        return role == Role.TASK || role == Role.DATA_FLOW;
    }

    @Override
    public String describe() {
        String name = Wording.quote(path.isPackage() ? step.name() : path.toString());
        List<String> passes = executionPath.labels(ExecutionPath.Kind.PASS);
        return passes.isEmpty() ? name : name + " (" + String.join(", ", passes) + ")";
    }

    @Nullable
    RunEvent lastError() {
        return lastError;
    }

    /** Sets the step's own limit on concurrent tasks; 0 means none. */
    void limitTasksAtOnce(int most) {
        StepRun owner = frame.owner();
        // A handler's tasks must not wait for the slot of the task that waits for them.
        slots = (owner == null || isHandler() ? TaskSlots.UNLIMITED : owner.slots).narrowedTo(most);
    }

    /** Returns the limits that the tasks inside it keep to. */
    TaskSlots slots() {
        return slots;
    }

    /** Returns the run of the nearest package, which is a called one for the steps of that. */
    StepRun enclosingPackage() {
        StepRun owner = frame.owner();
        return path.isPackage() || owner == null ? this : owner.enclosingPackage();
    }

    boolean isHandler() {
        return executionPath.kind() == ExecutionPath.Kind.HANDLER;
    }

    /** Sets the transaction that the current attempt has started, or null when that ends. */
    void setTransaction(@Nullable StepTransaction started) {
        transaction = started;
    }

    @Nullable
    StepTransaction transaction() {
        return transaction;
    }

    @Override
    public boolean runsWithin(LockHolder other) {
        StepRun owner = frame.owner();
        return equals(other) || (owner != null && owner.runsWithin(other));
    }

    /** Runs a write that no parallel task can interleave with. */
    @Override
    public void whileLocked(VariableCell cell, Runnable write) {
        VariableLocks locks = frame.running().services().locks();
        locks.acquire(List.of(cell), this, frame.stop());
        try {
            write.run();
        } finally {
            locks.release(List.of(cell), this);
        }
    }

    /** Publishes an event without running handlers. */
    void publish(EventKind kind, String message) {
        frame.running().publish(kind, path, message, RunEvent.NoDetail.INSTANCE, executionPath);
    }

    void error(String message) {
        raise(EventKind.ON_ERROR, path, message, RunEvent.NoDetail.INSTANCE);
    }

    /** Publishes an event, runs its handlers and counts it if it is an error. Returns false if a handler failed. */
    boolean raise(EventKind kind, StepPath source, String message, RunEvent.Detail detail) {
        return handle(frame.running().publish(kind, source, message, detail, executionPath), this);
    }

    /** Like {@link #raise}, for an event that is already published. The search for handlers starts at {@code from}. */
    boolean handle(RunEvent event, StepRun from) {
        pauseIfAsked(event.kind());
        if (event.kind() == EventKind.ON_ERROR) {
            EnclosingTransactions.of(this).setRollbackOnly();
        }
        EventHandlerRunner.HandlerResult result = EventHandlerRunner.run(
                this, from, event.kind(), event.source(), event.message(), event.detail(), false);
        StepRun absorber = result.absorber();
        if (event.kind() == EventKind.ON_ERROR) {
            errors.add(absorber, 1);
            recordError(event);
        } else if (event.kind() == EventKind.ON_TASK_FAILED && absorber != null) {
            errors.absorbAll(absorber);
        }
        return result.succeeded();
    }

    /** Passes the error outward as the cause for OnTaskFailed. A handler's error counts only if the step has none. */
    private void recordError(RunEvent error) {
        lastError = error;
        StepRun owner = frame.owner();
        if (owner != null && (!isHandler() || owner.lastError == null)) {
            owner.recordError(error);
        }
    }

    void pauseIfAsked(EventKind kind) {
        Debugger debugger = frame.running().services().debugger();
        if (debugger.isWatching()) {
            boolean ownOnly = kind == EventKind.ON_PRE_EXECUTE || kind == EventKind.ON_POST_EXECUTE;
            debugger.reach(
                    new Debugger.PausePoint(kind, path, step.name(), executionPath, scope, at -> isAt(at, !ownOnly)),
                    frame.stop());
        }
    }

    private boolean isAt(StepPath breakpoint, boolean orInside) {
        StepRun owner = frame.owner();
        return (!executionPath.isInCalledPackage() && path.equals(breakpoint))
                || (orInside && !isHandler() && owner != null && owner.isAt(breakpoint, true));
    }
}

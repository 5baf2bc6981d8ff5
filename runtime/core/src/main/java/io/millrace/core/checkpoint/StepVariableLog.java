package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.StepCheckpoint.VariableGuard;
import io.millrace.core.checkpoint.state.CheckpointState;
import io.millrace.core.checkpoint.state.JournalEntry;
import io.millrace.core.checkpoint.state.VariableChange;
import io.millrace.core.checkpoint.state.VariableChanges;
import io.millrace.core.checkpoint.state.VariableChanges.VariableKey;
import io.millrace.core.variable.SystemVariables;
import io.millrace.core.variable.VariableCell;
import io.millrace.core.variable.VariableScope;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Records the variable writes of one step execution or loop pass, including those of the steps inside it. A resume
 * replays them for a skipped step, and a retry rolls them back. Thread-safe.
 */
public final class StepVariableLog {
    private final StepCheckpoint step;
    private VariableChanges ofEarlierAttempts = VariableChanges.NONE;
    private VariableChanges ofThisAttempt = VariableChanges.NONE;
    private VariableChanges ofFailedTasks = VariableChanges.NONE;

    StepVariableLog(StepCheckpoint step) {
        this.step = step;
    }

    /** Records the start values of the step's scope, or restores those of an earlier attempt or run. */
    void begin() {
        Optional<JournalEntry.ScopeStarted> earlier = step.checkpoint().query(CheckpointState::scopeStart, step.key());
        if (earlier.isPresent()) {
            earlier.get()
                    .changes()
                    .all()
                    .forEach((slot, change) -> SystemVariables.restore(step.scope(), slot.name(), change.value()));
        } else if (!step.isInTransaction()) {
            VariableChanges values = VariableChanges.NONE;
            for (Map.Entry<String, Object> start :
                    SystemVariables.startValues(step.scope()).entrySet()) {
                values = values.then(VariableChanges.of(
                        new VariableKey(step.key().size(), start.getKey()),
                        new VariableChange(start.getValue(), false, 0)));
            }
            step.checkpoint().add(new JournalEntry.ScopeStarted(step.key(), values));
        }
    }

    /**
     * Records a write to a variable.
     *
     * @param added whether the write only added to the old value
     */
    public void recordWrite(VariableCell cell, Object before, Object after, boolean added) {
        int depth = -1;
        for (StepCheckpoint each = step; each != null; each = each.outer()) {
            if (cell.equals(each.scope().findWritable(cell.name()).orElse(null))) {
                depth = each.key().size();
            }
        }
        if (depth >= 0) {
            Optional<Object> difference = added ? VariableChange.difference(before, after) : Optional.empty();
            VariableChange change = new VariableChange(
                    difference.orElse(after),
                    difference.isPresent(),
                    step.checkpoint().nextOrder());
            add(VariableChanges.of(new VariableKey(depth, cell.name()), change), VariableChanges.NONE);
        }
    }

    private synchronized void add(VariableChanges later, VariableChanges byFailedTasks) {
        ofThisAttempt = ofThisAttempt.then(later);
        ofFailedTasks = ofFailedTasks.then(byFailedTasks);
    }

    synchronized VariableChanges changes() {
        return ofEarlierAttempts.then(ofThisAttempt);
    }

    /** Applies the writes that an earlier attempt or run recorded. */
    void replay(VariableChanges recorded, VariableGuard guard) {
        recorded.all()
                .forEach((variable, change) -> write(variable, guard, (cell, scope) -> {
                    if (step.checkpoint().markRestored(cell, change)) {
                        scope.set(variable.name(), change.appliedTo(cell.object()));
                    }
                }));
        add(recorded, VariableChanges.NONE);
    }

    /** Starts an attempt of a container that may be retried, and returns a snapshot to roll back to. */
    public synchronized VariableScope beginAttempt() {
        ofEarlierAttempts = ofEarlierAttempts.then(ofThisAttempt);
        ofThisAttempt = VariableChanges.NONE;
        ofFailedTasks = VariableChanges.NONE;
        return step.scope().snapshot();
    }

    /** Undoes this attempt's writes. Those of failed tasks stay, so that a task can count its own attempts. */
    void rollBack(VariableScope snapshot, VariableGuard guard) {
        VariableChanges all;
        Map<VariableKey, VariableChange> kept;
        synchronized (this) {
            all = ofThisAttempt;
            kept = ofFailedTasks.all();
            ofThisAttempt = ofFailedTasks;
        }
        all.all()
                .forEach((variable, change) -> write(variable, guard, (cell, scope) -> {
                    Object old = snapshot.findWritable(variable.name())
                            .map(VariableCell::object)
                            .orElse(cell.object());
                    Object value = change.undoneIn(cell.object(), old);
                    VariableChange stays = kept.get(variable);
                    scope.set(variable.name(), stays == null ? value : stays.appliedTo(value));
                    step.checkpoint().clearRestored(cell);
                }));
    }

    /** Runs a write in the scope that declares the variable. Does nothing if the package no longer has it. */
    private void write(VariableKey variable, VariableGuard guard, BiConsumer<VariableCell, VariableScope> write) {
        StepCheckpoint owner = step;
        for (StepCheckpoint outer = step.outer();
                outer != null && owner.key().size() > variable.depth();
                outer = outer.outer()) {
            owner = outer;
        }
        VariableScope scope = owner.scope();
        scope.findWritable(variable.name())
                .ifPresent(cell -> guard.whileLocked(cell, () -> {
                    try {
                        write.accept(cell, scope);
                    } catch (MillraceException e) {
                        throw new MillraceException("Its variables cannot be restored. " + e.getMessage(), e);
                    }
                }));
    }

    /** Adds the writes to variables that outlive the step to the enclosing step's log. */
    void propagateTo(StepVariableLog outer, boolean failedTask) {
        int depth = step.key().size();
        VariableChanges lasting = changes().outside(depth);
        VariableChanges failed;
        synchronized (this) {
            failed = failedTask ? lasting : ofFailedTasks.outside(depth);
        }
        outer.add(lasting, failed);
    }
}

package io.millrace.core.run;

import io.millrace.api.Wording;
import io.millrace.api.data.Table;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.api.setting.Assignment;
import io.millrace.api.setting.Expression;
import io.millrace.api.task.TaskVariables;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.variable.ParsedAssignment;
import io.millrace.core.variable.VariableCell;
import io.millrace.core.variable.VariableLocks;
import io.millrace.core.variable.VariableScope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a running step access to its variables. Each write takes the variable's lock, is recorded in the checkpoint,
 * and may raise OnVariableValueChanged.
 */
final class StepVariables implements TaskVariables {
    private final StepAttempt attempt;
    private final StepRun run;
    private final VariableScope scope;
    private final StepCheckpoint checkpoint;
    private final VariableLocks locks;
    private final List<VariableCell> locked = new ArrayList<>();
    private boolean ended;

    StepVariables(StepAttempt attempt) {
        this(attempt, attempt.stepRun().scope(), attempt.stepRun().checkpoint());
    }

    StepVariables(StepAttempt attempt, VariableScope scope, StepCheckpoint checkpoint) {
        this.checkpoint = checkpoint;
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.scope = scope;
        this.locks = attempt.services().locks();
    }

    @Override
    public Optional<Value> find(String name) {
        return scope.find(name);
    }

    @Override
    public Optional<Table> findTable(String name) {
        return scope.findTable(name);
    }

    @Override
    public Set<String> names() {
        return scope.names();
    }

    @Override
    public Value evaluate(Expression expression) {
        return scope.evaluate(expression.text(), null);
    }

    @Override
    public void set(String name, Object value) {
        write(scope.writable(name), () -> value, false);
    }

    @Override
    public void assign(Assignment assignment) {
        ParsedAssignment parsed = ParsedAssignment.of(assignment.text());
        VariableCell cell = parsed.target(scope);
        write(
                cell,
                () -> scope.evaluate(parsed.expression(), cell.type().dataType())
                        .object(),
                parsed.adds());
    }

    @Override
    public void lock(Collection<String> names) {
        List<VariableCell> cells = names.stream().map(scope::writable).toList();
        locks.acquire(cells, run, attempt.stop());
        synchronized (this) {
            locked.addAll(cells);
            if (ended) {
                end();
            }
        }
    }

    private void write(VariableCell cell, Supplier<@Nullable Object> value, boolean adds) {
        String shown = null;
        locks.acquire(List.of(cell), run, attempt.stop());
        try {
            if (store(cell, value, adds) && cell.raisesChanged()) {
                shown = display(cell);
            }
        } finally {
            locks.release(List.of(cell), run);
        }
        if (shown != null) {
            raiseChanged(cell, shown);
        }
    }

    /** Synchronized, since a task's own threads share its variable locks. */
    private synchronized boolean store(VariableCell cell, Supplier<@Nullable Object> value, boolean adds) {
        if (ended) {
            throw new CancellationException();
        }
        Object before = cell.object();
        boolean changed = scope.set(cell.name(), value.get());
        checkpoint.variables().recordWrite(cell, before, cell.object(), adds);
        return changed;
    }

    private String display(VariableCell cell) {
        return scope.context()
                .secrets()
                .mask(scope.findTable(cell.name())
                        .map(table -> Wording.count(table.rows().size(), "row"))
                        .orElseGet(() -> TextFormatter.format(Objects.requireNonNull(
                                scope.find(cell.name()).orElseThrow().object()))));
    }

    /** The event belongs to the step that declares the variable. */
    private void raiseChanged(VariableCell cell, String value) {
        StepRun owner = run;
        while (!owner.scope().declares(cell) && owner.frame().owner() != null) {
            owner = Objects.requireNonNull(owner.frame().owner());
        }
        attempt.fire(
                EventKind.ON_VARIABLE_VALUE_CHANGED,
                owner.path(),
                cell.name() + " is now " + Wording.quote(value) + ".",
                new RunEvent.VariableUpdate(cell.name(), value),
                owner);
    }

    synchronized void end() {
        ended = true;
        if (!locked.isEmpty()) {
            locks.release(locked, run);
            locked.clear();
        }
    }
}

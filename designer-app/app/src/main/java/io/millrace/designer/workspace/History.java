package io.millrace.designer.workspace;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.usage.SharedRename;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The states of a package that undo and redo move between. States share all that an edit left alone. */
final class History {
    private static final int MOST_STEPS = 10_000;

    private final Deque<State> past = new ArrayDeque<>();
    private final Deque<State> future = new ArrayDeque<>();
    private State present;
    private @Nullable Object lastGroup;

    /** Has the rename, if any, that other packages followed when an edit made this state. */
    private record State(PackageDefinition definition, Optional<SharedRename> madeBy) {
        State with(PackageDefinition changed) {
            return new State(changed, madeBy);
        }
    }

    History(PackageDefinition start) {
        this.present = new State(start, Optional.empty());
    }

    PackageDefinition present() {
        return present.definition();
    }

    /** Records an edit. Edits that follow each other with one group, such as the keys of a word, are undone as one. */
    void push(PackageDefinition next, @Nullable Object group) {
        if (group == null || !group.equals(lastGroup)) {
            past.push(present);
            if (past.size() > MOST_STEPS) {
                past.removeLast();
            }
        }
        future.clear();
        present = new State(next, Optional.empty());
        lastGroup = group;
    }

    /** Records a rename that reaches into other packages. */
    void pushRename(PackageDefinition next, SharedRename rename) {
        push(next, null);
        present = new State(next, Optional.of(rename));
    }

    /** Changes the present state as a part of the edit that made it. */
    void amend(PackageDefinition next) {
        present = present.with(next);
    }

    void rewrite(UnaryOperator<PackageDefinition> change) {
        for (Deque<State> states : List.of(past, future)) {
            for (int i = states.size(); i > 0; i--) {
                State state = states.removeFirst();
                states.addLast(state.with(change.apply(state.definition())));
            }
        }
        amend(change.apply(present()));
    }

    boolean canUndo() {
        return !past.isEmpty();
    }

    boolean canRedo() {
        return !future.isEmpty();
    }

    /** Returns what other packages must follow. */
    Optional<SharedRename> undo() {
        Optional<SharedRename> undone = canUndo() ? present.madeBy() : Optional.empty();
        move(past, future);
        return undone.map(SharedRename::reversed);
    }

    /** Returns what other packages must follow. */
    Optional<SharedRename> redo() {
        Optional<SharedRename> redone = Optional.ofNullable(future.peek()).flatMap(State::madeBy);
        move(future, past);
        return redone;
    }

    private void move(Deque<State> from, Deque<State> to) {
        if (!from.isEmpty()) {
            to.push(present);
            present = from.pop();
            lastGroup = null;
        }
    }
}

package io.millrace.designer.workspace;

import io.millrace.core.model.PackageDefinition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The states of a package that undo and redo move between. States share all that an edit left alone. */
final class History {
    private static final int MOST_STEPS = 10_000;

    private final Deque<PackageDefinition> past = new ArrayDeque<>();
    private final Deque<PackageDefinition> future = new ArrayDeque<>();
    private PackageDefinition present;
    private @Nullable Object lastGroup;

    History(PackageDefinition start) {
        this.present = start;
    }

    PackageDefinition present() {
        return present;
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
        present = next;
        lastGroup = group;
    }

    /** Changes the present state as a part of the edit that made it. */
    void amend(PackageDefinition next) {
        present = next;
    }

    void rewrite(UnaryOperator<PackageDefinition> change) {
        for (Deque<PackageDefinition> states : List.of(past, future)) {
            for (int i = states.size(); i > 0; i--) {
                states.addLast(change.apply(states.removeFirst()));
            }
        }
        present = change.apply(present);
    }

    boolean canUndo() {
        return !past.isEmpty();
    }

    boolean canRedo() {
        return !future.isEmpty();
    }

    void undo() {
        move(past, future);
    }

    void redo() {
        move(future, past);
    }

    private void move(Deque<PackageDefinition> from, Deque<PackageDefinition> to) {
        if (!from.isEmpty()) {
            to.push(present);
            present = from.pop();
            lastGroup = null;
        }
    }
}

package io.millrace.designer.project;

import io.millrace.core.problem.Problem;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one cell of a {@link Sheet} shows.
 *
 * @param hint shown faintly while there is no text
 * @param onEdit takes the new text, and throws {@link io.millrace.api.MillraceException} to refuse it; null if read-only
 */
record Cell(
        String text,
        String hint,
        List<String> choices,
        List<Problem> problems,
        @Nullable Consumer<String> onEdit) {
    static Cell fixed(String text) {
        return new Cell(text, "", List.of(), List.of(), null);
    }

    static Cell of(String text, Consumer<String> onEdit) {
        return new Cell(text, "", List.of(), List.of(), onEdit);
    }

    static Cell flag(boolean ticked, Consumer<Boolean> onEdit) {
        return of(Boolean.toString(ticked), text -> onEdit.accept(Boolean.valueOf(text)));
    }

    Cell hinting(String changed) {
        return new Cell(text, changed, choices, problems, onEdit);
    }

    Cell offering(List<String> changed) {
        return new Cell(text, hint, changed, problems, onEdit);
    }

    Cell with(List<Problem> changed) {
        return new Cell(text, hint, choices, changed, onEdit);
    }

    void edit(String typed) {
        if (onEdit != null && !typed.equals(text)) {
            onEdit.accept(typed);
        }
    }
}

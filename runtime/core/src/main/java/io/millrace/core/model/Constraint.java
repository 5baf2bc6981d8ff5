package io.millrace.core.model;

import java.util.Locale;

/**
 * A precedence constraint: the task may start once another has ended in a given way.
 *
 * @param when an expression that must also be true at that moment, or ""
 * @param either whether the outcome or the expression is enough by itself
 */
public record Constraint(String from, On on, String when, boolean either) implements Link {
    /** How the earlier task must have ended. */
    public enum On {
        SUCCESS,
        FAILURE,
        COMPLETION;

        /** Returns the spelling in package files. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Constraint {
        either = either && !when.isBlank();
    }

    public Constraint(String from, On on) {
        this(from, on, "", false);
    }

    @Override
    public Constraint withFrom(String name) {
        return new Constraint(name, on, when, either);
    }
}

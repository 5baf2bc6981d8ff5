package io.millrace.core.model;

import java.util.Locale;

/** A precedence constraint: the task may start once another has ended in a given way. */
public record Constraint(String from, On on) implements Link {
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

    @Override
    public Constraint withFrom(String name) {
        return new Constraint(name, on);
    }
}

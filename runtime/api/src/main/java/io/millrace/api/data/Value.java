package io.millrace.api.data;

import org.jspecify.annotations.Nullable;

/**
 * One typed value outside a column, such as a parameter's.
 *
 * @param object of the {@linkplain DataType.Kind#javaType class} of the type's kind, or null
 */
public record Value(DataType type, @Nullable Object object) {
    /** Refuses an object of another class than the type's. */
    public Value {
        if (object != null && !type.kind().javaType().isInstance(object)) {
            throw new IllegalArgumentException("A " + object.getClass().getSimpleName() + " is not of type " + type);
        }
    }

    /** Returns a value of type text. */
    public static Value text(String text) {
        return new Value(DataType.TEXT, text);
    }
}

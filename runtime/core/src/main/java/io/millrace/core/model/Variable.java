package io.millrace.core.model;

import io.millrace.api.data.Variables;
import io.millrace.core.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A value that tasks may change, seen by the step that declares it and by all inside it.
 *
 * @param value a scalar to start with, or null for the type's blank
 * @param expression what computes it on every read, or ""
 * @param raiseChanged whether a change fires OnVariableValueChanged
 */
public record Variable(
        String name,
        ValueType type,
        @Nullable Json value,
        String expression,
        String description,
        boolean readOnly,
        boolean raiseChanged) {
    public static Variable of(String name, ValueType type, @Nullable Json value) {
        return new Variable(name, type, value, "", "", false, false);
    }

    public String fullName() {
        return Variables.fullName(name);
    }
}

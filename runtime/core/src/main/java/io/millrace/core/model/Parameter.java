package io.millrace.core.model;

import io.millrace.core.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A value that is fixed when a run starts.
 *
 * @param defaultValue a scalar, or null for a parameter that every run must be given
 */
public record Parameter(
        String name, ParameterType type, @Nullable Json defaultValue, String description) {
    /** Returns the name by which expressions know it. */
    public String fullName() {
        return "$Package::" + name;
    }
}

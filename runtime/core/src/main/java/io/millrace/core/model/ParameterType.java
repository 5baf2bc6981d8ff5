package io.millrace.core.model;

import io.millrace.api.data.DataType;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.Value;
import io.millrace.api.data.ValueException;
import java.nio.file.Path;

/** A data type, or a path: text that is made absolute, so that it means one file wherever it is used. */
public record ParameterType(DataType dataType, boolean isPath) {
    public static final ParameterType TEXT = new ParameterType(DataType.TEXT, false);
    public static final ParameterType PATH = new ParameterType(DataType.TEXT, true);

    /** Reads a name as {@link #toString} writes it, or throws {@link ValueException}. */
    public static ParameterType parse(String name) {
        return name.strip().equalsIgnoreCase("path") ? PATH : new ParameterType(DataType.parse(name), false);
    }

    /** Reads a value, taking a path as relative to a folder, or throws {@link ValueException}. */
    public Value read(String text, Path folder) {
        if (!isPath) {
            return new Value(dataType, TextParser.parse(dataType, text));
        }
        if (text.isBlank()) {
            // As from an unset shell variable. It must not quietly mean the folder itself.
            throw new ValueException("The path is empty.");
        }
        return Value.text(StoredPaths.resolve(text, folder).toString());
    }

    @Override
    public String toString() {
        return isPath ? "path" : dataType.toString();
    }
}

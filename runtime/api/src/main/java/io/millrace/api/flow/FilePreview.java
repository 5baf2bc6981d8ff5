package io.millrace.api.flow;

import io.millrace.api.data.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Previewer} makes of a file.
 *
 * @param rows each cell as the file spells it
 * @param notes sentences on what was assumed, and on what the user has yet to decide
 * @param settings what a source needs beside its path to read the file like this, such as its columns: values of the
 *     declared types, by the settings' names
 */
public record FilePreview(
        List<Heading> columns, List<List<@Nullable String>> rows, List<String> notes, Map<String, ?> settings) {
    /** Proposes no settings. */
    public FilePreview(List<Heading> columns, List<List<@Nullable String>> rows, List<String> notes) {
        this(columns, rows, notes, Map.of());
    }

    /**
     * A proposed column.
     *
     * @param format the pattern of its dates, or ""
     */
    public record Heading(String name, DataType type, String format) {}
}

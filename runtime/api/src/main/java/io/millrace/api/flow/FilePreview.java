package io.millrace.api.flow;

import io.millrace.api.data.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Previewer} makes of a file.
 *
 * @param rows each cell as the file spells it
 * @param notes sentences on what was assumed, and on what the user has yet to decide
 */
public record FilePreview(List<Heading> columns, List<List<@Nullable String>> rows, List<String> notes) {
    /**
     * A proposed column.
     *
     * @param format the pattern of its dates, or ""
     */
    public record Heading(String name, DataType type, String format) {}
}

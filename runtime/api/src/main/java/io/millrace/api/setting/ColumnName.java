package io.millrace.api.setting;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A setting that names a column of the component's input. Millrace checks that it exists and offers a picker. */
public record ColumnName(String name) {
    // A record's generated methods are linked on first use, which would delay the start of a run.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnName column && Objects.equals(name, column.name);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(name);
    }
}

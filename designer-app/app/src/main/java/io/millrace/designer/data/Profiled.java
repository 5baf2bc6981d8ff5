package io.millrace.designer.data;

import io.millrace.api.data.Table;
import io.millrace.core.preview.ColumnProfile;
import java.util.List;

/** Rows, with what each of their columns holds. */
record Profiled(Table table, List<ColumnProfile> columns) {
    static final Profiled NONE = of(Table.EMPTY);

    /** Slow. */
    static Profiled of(Table table) {
        return new Profiled(table, ColumnProfile.of(table));
    }

    int size() {
        return table.rows().size();
    }
}

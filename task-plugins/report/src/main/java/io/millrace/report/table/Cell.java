package io.millrace.report.table;

import org.jspecify.annotations.Nullable;

/** A {@linkplain Values reduced} value, and how it reads. */
record Cell(@Nullable Object value, String text) {
    static final Cell EMPTY = new Cell(null, "");
}

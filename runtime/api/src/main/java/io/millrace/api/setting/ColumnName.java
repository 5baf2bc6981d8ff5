package io.millrace.api.setting;

/** A setting that names a column of the component's input. Millrace checks that it exists and offers a picker. */
public record ColumnName(String name) {}

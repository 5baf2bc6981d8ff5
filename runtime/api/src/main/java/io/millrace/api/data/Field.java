package io.millrace.api.data;

/** The name and type of a column. */
public record Field(String name, DataType type) {}

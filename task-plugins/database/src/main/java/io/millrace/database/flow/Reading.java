package io.millrace.database.flow;

/** What a component reads. */
public enum Reading {
    TABLE,
    QUERY
}

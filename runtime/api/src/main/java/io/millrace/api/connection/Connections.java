package io.millrace.api.connection;

/** Lends connections to a task. Millrace implements it, and closes what it has lent. */
public interface Connections {
    /** Opens a connection by name, or throws a {@link io.millrace.api.MillraceException} that says why not. */
    <C> C open(String name, Class<C> type);
}

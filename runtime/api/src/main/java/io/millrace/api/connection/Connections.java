package io.millrace.api.connection;

/** Lends connections to a step. Millrace implements it, and closes what it has lent. */
public interface Connections {
    /** Opens a connection by name, or throws a {@link io.millrace.api.MillraceException} that says why not. */
    <C> C open(String name, Class<C> type);

    /** Returns the settings of a connection whose kind is of the caller's own JAR, without opening it; or throws. */
    <R extends Record> R settingsOf(String name, Class<R> type);
}

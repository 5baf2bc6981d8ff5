package io.millrace.api.connection;

import java.sql.SQLException;

/** Lends connections to a step. Millrace implements it, and closes what it has lent. */
public interface Connections {
    /** Opens a connection by name, or throws a {@link io.millrace.api.MillraceException} that says why not. */
    <C> C open(String name, Class<C> type);

    /**
     * Lends a session of a connection that provides {@link java.sql.Connection}. It joins the transaction that the step is in,
     * as does a connection from {@link #open}. In a data flow, the components that name one connection share a session and a
     * transaction if any of them {@linkplain io.millrace.api.setting.Setting#writes writes} it.
     */
    Database database(String name);

    /**
     * As {@link #database}, for a component that finds only in the run that it changes the database, as a source with {@code DELETE ...
     * RETURNING} does. The change commits with the data flow, after those of its destinations.
     */
    Database databaseToChange(String name);

    /**
     * Runs work outside the transaction that the step is in, once that has been committed or rolled back; or now, if it is in
     * none. Work that had to wait runs with other such work in a transaction of their own.
     */
    void afterTransaction(String name, Database.Action action) throws SQLException;

    /**
     * Runs work now, on a session of its own that is in no transaction. It is for statements that would commit the step's
     * transaction, and must need none of its locks.
     */
    void outsideTransaction(String name, Database.Action action) throws SQLException;

    /** Returns the settings of a connection whose kind is of the caller's own JAR, without opening it; or throws. */
    <R extends Record> R settingsOf(String name, Class<R> type);

    /** Work that has connections for as long as it runs. */
    @FunctionalInterface
    interface Work<T> {
        /** Does the work. */
        T call(Connections connections) throws Exception;
    }
}

package io.millrace.core.lending;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.connection.EventStore;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.variable.Scope;
import java.sql.Connection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table for the event log, reached by a session that no step shares. For one thread at a time. */
public final class EventTable implements AutoCloseable {
    private final Supply supply;
    private final EventStore store;
    private final String name;
    private @Nullable Session session;

    /** Opens nothing yet. Throws if there is no such connection, or if its kind keeps no events. */
    public EventTable(OpenPackage open, Scope scope, String connection, String name) {
        this.supply = Supply.find(open, scope, connection, Connection.class);
        this.name = name;
        if (!(supply.manager().plugin() instanceof EventStore capable)) {
            throw new MillraceException(
                    "The connection " + Wording.quote(connection) + " cannot hold a log. Choose another.");
        }
        this.store = capable;
    }

    /** Equal for one table, by whatever connection it is named. */
    public String target() {
        return supply.target() + " " + name;
    }

    /** Connects, unless it is connected. */
    public void connect() {
        connected();
    }

    private Session connected() {
        if (session == null) {
            session = new Session(supply);
        }
        return session;
    }

    /** Commits the entries, or throws; the next call then connects anew. */
    public void add(List<EventStore.Entry> entries) {
        try {
            Session own = connected();
            own.begin();
            own.control("Logging failed.", connection -> store.log(connection, name, entries));
            own.commit();
            own.reset();
        } catch (MillraceException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        Session last = session;
        session = null;
        try {
            if (last != null) {
                last.close();
            }
        } catch (MillraceException ignored) {
            // All that was to be committed has been.
        }
    }
}

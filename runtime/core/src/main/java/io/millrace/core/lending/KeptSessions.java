package io.millrace.core.lending;

import java.util.HashMap;
import java.util.Map;

/** The sessions that stay open for a whole run. One turn covers them all, so no two steps can each hold what the other needs. */
public final class KeptSessions implements AutoCloseable {
    private final Turn turn = new Turn();
    private final Map<String, Session> sessions = new HashMap<>();

    Turn turn() {
        return turn;
    }

    /** For the holder of the turn. A session that Stop or a time limit has cut is opened anew. */
    synchronized Session get(Supply supply) {
        Session session = sessions.get(supply.target());
        if (session == null || session.isClosed()) {
            session = new Session(supply);
            sessions.put(supply.target(), session);
        }
        return session;
    }

    @Override
    public synchronized void close() {
        for (Session session : sessions.values()) {
            try {
                session.close();
            } catch (RuntimeException ignored) {
                // All that was to be committed has been.
            }
        }
    }
}

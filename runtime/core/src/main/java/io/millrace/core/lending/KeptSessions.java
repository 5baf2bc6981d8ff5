package io.millrace.core.lending;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.locking.DeadlockDetector;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The sessions that stay open for a whole run. One turn covers them all, so no two steps can each hold what the other needs. */
final class KeptSessions implements AutoCloseable {
    private final Turn turn;
    private final Map<String, Session> sessions = new HashMap<>();

    KeptSessions(DeadlockDetector deadlocks) {
        this.turn = new Turn(deadlocks, "the session that is kept for the run");
    }

    Turn turn() {
        return turn;
    }

    /** For the holder of the turn. A session that Stop or a time limit has cut is opened anew. */
    synchronized Session get(Supply supply, Supplier<Session> opener) {
        Session session = sessions.get(supply.target());
        if (session == null || session.isClosed()) {
            session = opener.get();
            sessions.put(supply.target(), session);
        }
        return session;
    }

    synchronized boolean holds(Session session) {
        return sessions.containsValue(session);
    }

    /** Returns whether a session for that database is being kept. */
    synchronized boolean serves(Supply supply) {
        Session session = sessions.get(supply.target());
        return session != null && !session.isClosed();
    }

    /** For the holder of the turn: keeps a session that was opened for a connection which does not ask for that. */
    synchronized void adopt(Session session, Supply keeper) {
        if (serves(keeper)) {
            throw new MillraceException("The connection " + Wording.quote(keeper.name())
                    + " cannot join the transaction, which reached its database by "
                    + Wording.quote(session.supply().name()) + " while another task began the kept session."
                    + " Use one of the two throughout the transaction.");
        }
        sessions.put(keeper.target(), session);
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

package io.millrace.core.lending;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.locking.DeadlockDetector;
import io.millrace.core.locking.LockWait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The database sessions of one run. It watches for those that wait for each other's locks. Thread-safe. */
public final class Sessions implements AutoCloseable {
    private final DeadlockDetector deadlocks;
    private final KeptSessions kept;
    private final Map<Session, String> ids = new ConcurrentHashMap<>();
    private final Map<String, Session> monitors = new ConcurrentHashMap<>();
    private final Set<String> withoutMonitor = ConcurrentHashMap.newKeySet();
    private final Set<String> setUp = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public Sessions(DeadlockDetector deadlocks) {
        this.deadlocks = deadlocks;
        this.kept = new KeptSessions(deadlocks);
        deadlocks.addProbe(this::waits);
    }

    DeadlockDetector deadlocks() {
        return deadlocks;
    }

    KeptSessions kept() {
        return kept;
    }

    /** Opens a session or, if asked, gets the one that is kept for the run. The caller then holds that one's turn. */
    Session open(Supply supply, boolean keeps) {
        return keeps ? kept.get(supply, () -> connect(supply)) : connect(supply);
    }

    private Session connect(Supply supply) {
        Session session = new Session(supply);
        try {
            session.ask("It could not be opened.", real -> supply.support().sessionId(supply.settings(), real))
                    .ifPresent(id -> ids.put(session, id));
        } catch (RuntimeException e) {
            session.abort();
            throw e;
        }
        ids.keySet().removeIf(Session::isClosed);
        if (ids.size() > 1) {
            deadlocks.start();
        }
        return session;
    }

    /** Starts a transaction that may write. */
    void begin(Session session) {
        Supply supply = session.supply();
        if (!setUp.contains(supply.target())) {
            session.control(
                    "It could not be made ready.", real -> supply.support().setUp(supply.settings(), real));
            setUp.add(supply.target());
        }
        session.begin();
    }

    private List<LockWait> waits() {
        ids.keySet().removeIf(Session::isClosed);
        List<LockWait> waits = new ArrayList<>();
        if (ids.size() < 2 || closed) {
            closeMonitors();
            return waits;
        }
        ids.forEach((session, id) -> {
            Session.User user = session.user();
            if (user == null || !session.mayBeWaiting()) {
                return;
            }
            Set<String> blockers = blockersOf(session.supply(), id);
            ids.forEach((other, otherId) -> {
                Session.User holder = other.user();
                if (holder != null && blockers.contains(otherId)) {
                    waits.add(new LockWait(
                            user.step(),
                            List.of(holder.owner()),
                            user.name() + " waits on the connection "
                                    + Wording.quote(session.supply().name())
                                    + " for a lock that " + holder.ownerName() + " holds on "
                                    + Wording.quote(other.supply().name()),
                            session::endDeadlock));
                }
            });
        });
        return waits;
    }

    private Set<String> blockersOf(Supply supply, String id) {
        if (withoutMonitor.contains(supply.target())) {
            return Set.of();
        }
        try {
            return supply.manager()
                    .type()
                    .call(() -> supply.support()
                            .blockers(
                                    supply.settings(),
                                    id,
                                    () -> monitors.computeIfAbsent(supply.target(), target -> new Session(supply))
                                            .standIn()));
        } catch (MillraceException e) {
            // The user may not see locks, or the server takes no further session. Its own time-outs still hold.
            withoutMonitor.add(supply.target());
            return Set.of();
        } finally {
            if (closed) {
                closeMonitors();
            }
        }
    }

    private void closeMonitors() {
        monitors.values().forEach(Session::abort);
        monitors.clear();
    }

    @Override
    public void close() {
        closed = true;
        kept.close();
        closeMonitors();
    }
}

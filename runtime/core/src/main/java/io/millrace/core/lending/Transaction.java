package io.millrace.core.lending;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.connection.Database;
import io.millrace.core.variable.VariableLocks.Holder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The database work of one try of a package, container or data flow: a session for each database, which its steps use in turn.
 * Once it is doomed it may be rolled back early and go on, but nothing of it is ever committed.
 */
public final class Transaction {
    private final Holder owner;
    private final KeptSessions kept;
    private final boolean coversAll;
    private final Set<String> covered = ConcurrentHashMap.newKeySet();
    private final Set<Session> readers = ConcurrentHashMap.newKeySet();
    private final Turn turn = new Turn();
    private final Map<String, Session> sessions = new LinkedHashMap<>();
    private final Map<String, Deferred> deferred = new LinkedHashMap<>();
    private int keptTurns;
    private boolean ended;
    private volatile boolean doomed;
    private volatile boolean undidWork;
    private volatile boolean settled;

    private record Deferred(Supply supply, List<Database.Action> actions) {}

    private Transaction(Holder owner, KeptSessions kept, boolean coversAll) {
        this.owner = owner;
        this.kept = kept;
        this.coversAll = coversAll;
    }

    /** Starts one that every database joins on its first use. */
    public static Transaction ofContainer(Holder owner, KeptSessions kept) {
        return new Transaction(owner, kept, true);
    }

    /** Starts one for just the databases that a data flow writes. */
    public static Transaction ofDataFlow(Holder owner, KeptSessions kept) {
        return new Transaction(owner, kept, false);
    }

    void cover(Supply supply) {
        covered.add(supply.target());
    }

    /** A data flow raises events after its commit, and no second commit would follow their handlers' work. */
    boolean covers(Supply supply) {
        return coversAll || (!settled && covered.contains(supply.target()));
    }

    /** Returns whether it, or its data flow's reading, may hold locks. */
    public boolean mayHoldLocks() {
        return coversAll || !covered.isEmpty() || !readers.isEmpty();
    }

    /** Notes a session with which its own data flow only reads. On SQLite, that keeps every writer waiting. */
    void noteReader(Holder step, Session session) {
        if (!coversAll && step.equals(owner)) {
            readers.add(session);
        }
    }

    /** For an error handler, which must not wait for a query that the failed flow has left open. */
    void cutReaders() {
        readers.stream().filter(session -> !session.isClosed()).forEach(Session::abort);
    }

    public boolean isOfContainer() {
        return coversAll;
    }

    Turn turn() {
        return turn;
    }

    public void doom() {
        doomed = true;
    }

    public boolean isDoomed() {
        return doomed;
    }

    /** Returns whether a rollback has undone the work of any session. */
    public boolean undidWork() {
        return undidWork;
    }

    /** For the holder of the turn. */
    Session join(Supply supply, Cancellation cancellation) {
        Session known;
        synchronized (this) {
            known = sessions.get(supply.target());
        }
        // Connections that differ only in keeping their session must share one, or each would wait for the other's
        // locks.
        if (known != null) {
            if (supply.keepsSession() && !kept.holds(known)) {
                takeKeptTurn(cancellation);
                kept.adopt(known, supply);
            }
            return known;
        }
        boolean keeps = supply.keepsSession() || kept.serves(supply);
        if (keeps) {
            takeKeptTurn(cancellation);
        }
        Session session = keeps ? kept.get(supply) : new Session(supply);
        synchronized (this) {
            if (ended) {
                release(session);
                throw new CancellationException();
            }
            sessions.put(supply.target(), session);
        }
        try {
            session.begin();
        } catch (RuntimeException e) {
            synchronized (this) {
                sessions.remove(supply.target());
            }
            release(session);
            throw e;
        }
        return session;
    }

    private void takeKeptTurn(Cancellation cancellation) {
        kept.turn().take(owner, cancellation);
        synchronized (this) {
            keptTurns++;
        }
    }

    /**
     * Commits each database in the order of its first use, or throws.
     *
     * @param committed gets a few words for each that has committed
     */
    public void commit(Consumer<String> committed) {
        if (doomed && (undidWork || !open().isEmpty())) {
            throw new MillraceException("The transaction was rolled back because of an error.");
        }
        for (Session session : open()) {
            session.commit();
            committed.accept("the tables of " + Wording.quote(session.supply().name()));
            synchronized (this) {
                sessions.remove(session.supply().target());
            }
            release(session);
        }
        settled = true;
    }

    /** Undoes what is not committed, and frees its locks. */
    public void rollBack() {
        List<Session> undone;
        synchronized (this) {
            undone = open();
            sessions.clear();
        }
        undidWork |= !undone.isEmpty();
        undone.forEach(this::release);
        giveBackKept();
    }

    /** Lets a data flow that has failed, and been rolled back, commit the rows that it was told to keep. */
    public void startOver() {
        rollBack();
        doomed = false;
    }

    /** For Stop, when ending takes too long. */
    public void abort() {
        open().forEach(Session::abort);
        giveBackKept();
    }

    private synchronized void giveBackKept() {
        for (; keptTurns > 0; keptTurns--) {
            kept.turn().giveBack(owner);
        }
    }

    private synchronized List<Session> open() {
        return List.copyOf(sessions.values());
    }

    private void release(Session session) {
        if (kept.holds(session)) {
            session.reset();
            return;
        }
        try {
            session.close();
        } catch (MillraceException ignored) {
            // Its work has been committed or undone already.
        }
    }

    /** Returns false if it is too late. */
    synchronized boolean defer(Supply supply, Database.Action action) {
        if (!ended) {
            deferred.computeIfAbsent(supply.target(), target -> new Deferred(supply, new ArrayList<>()))
                    .actions()
                    .add(action);
        }
        return !ended;
    }

    /** Rolls back what is not committed, then does the work that has waited for that and hands over each failure of it. */
    public void end(Consumer<String> onFailure) {
        synchronized (this) {
            ended = true;
        }
        rollBack();
        for (Deferred work : deferred.values()) {
            try {
                perform(work);
            } catch (MillraceException e) {
                onFailure.accept(e.getMessage());
            }
        }
    }

    /** One action that fails does not cost the others, which may be the log of what went wrong. */
    private static void perform(Deferred work) {
        List<SQLException> refusals = new ArrayList<>();
        Session session = new Session(work.supply());
        try {
            session.begin();
            Database database = session.asDatabase(true);
            session.control("Writing after the transaction failed.", real -> {
                for (Database.Action action : work.actions()) {
                    runOrUndo(action, database, real).ifPresent(refusals::add);
                }
            });
            session.commit();
        } finally {
            session.close();
        }
        if (!refusals.isEmpty()) {
            SQLException first = refusals.get(0);
            String counted =
                    refusals.size() + " of " + Wording.count(work.actions().size(), "write");
            throw work.supply().failure("After the transaction, " + counted + " failed. " + first.getMessage(), first);
        }
    }

    private static Optional<SQLException> runOrUndo(Database.Action action, Database database, Connection real)
            throws SQLException {
        Savepoint before = real.getMetaData().supportsSavepoints() ? real.setSavepoint() : null;
        Optional<SQLException> refusal = Optional.empty();
        try {
            database.run(action);
        } catch (SQLException e) {
            refusal = Optional.of(e);
        }
        try {
            if (before != null) {
                if (refusal.isPresent()) {
                    real.rollback(before);
                }
                real.releaseSavepoint(before);
            }
        } catch (SQLException ignored) {
            // MariaDB forgets savepoints when it creates a table, and SQL Server releases none.
        }
        return refusal;
    }
}

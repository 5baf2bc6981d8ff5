package io.millrace.core.lending;

import io.millrace.api.MillraceException;
import io.millrace.api.connection.Connections;
import io.millrace.api.connection.Database;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.variable.Scope;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The connections that have been lent to one try of a step. */
public final class Loans implements Connections {
    private final OpenPackage open;
    private final Scope scope;
    private final KeptSessions kept;
    private final Supplier<Borrower> borrower;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private final Deque<Return> returns = new ConcurrentLinkedDeque<>();
    private volatile boolean over;

    @FunctionalInterface
    private interface Return {
        void make(boolean succeeded);
    }

    /** Asks for the borrower only when a database is wanted, which most steps never do. */
    public Loans(OpenPackage open, Scope scope, KeptSessions kept, Supplier<Borrower> borrower) {
        this.open = open;
        this.scope = scope;
        this.kept = kept;
        this.borrower = borrower;
    }

    /** Lends connections to work that is part of no run, such as an editor's. No secret shows in its failure. */
    public static <T> T outsideRun(OpenPackage open, Scope scope, Connections.Work<T> work) throws Exception {
        Borrower alone =
                new Borrower(other -> true, Thread.currentThread()::isInterrupted, List.of(), List.of(), false);
        try (KeptSessions kept = new KeptSessions()) {
            Loans loans = new Loans(open, scope, kept, () -> alone);
            try {
                return work.call(loans);
            } catch (MillraceException | SQLException e) {
                throw new MillraceException(scope.ground().secrets().mask(String.valueOf(e.getMessage())));
            } finally {
                loans.end(true, ignored -> {});
            }
        }
    }

    @Override
    public <C> C open(String name, Class<C> type) {
        Supply supply = find(name, type);
        if (supply.manager().type().provides() == Connection.class) {
            return type.cast(lend(supply).session().standIn());
        }
        C opened = supply.open(type);
        if (opened instanceof AutoCloseable closeable) {
            owe(succeeded -> supply.close(closeable));
        }
        return opened;
    }

    @Override
    public Database database(String name) {
        Lent lent = lend(find(name, Connection.class));
        return lent.session().asDatabase(lent.shared());
    }

    @Override
    public Database databaseToChange(String name) {
        return database(name);
    }

    @Override
    public void afterTransaction(String name, Database.Action action) throws SQLException {
        Supply supply = find(name, Connection.class);
        Borrower asker = borrower.get();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        boolean deferred = Stream.concat(asker.outlives().stream(), asker.joins().stream())
                .filter(Transaction::mayHoldLocks)
                .anyMatch(outermost -> outermost.defer(supply, connection -> runWith(loader, action, connection)));
        if (!deferred) {
            database(name).run(action);
        }
    }

    @Override
    public void outsideTransaction(String name, Database.Action action) throws SQLException {
        Session session = new Session(find(name, Connection.class));
        sessions.add(session);
        try {
            session.asDatabase(false).run(action);
        } finally {
            sessions.remove(session);
            session.close();
        }
    }

    private static void runWith(ClassLoader loader, Database.Action action, Connection connection) throws SQLException {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            action.run(connection);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Override
    public <R extends Record> R settingsOf(String name, Class<R> type) {
        return open.connectionSettings(name, type, scope);
    }

    /** Puts a connection that a data flow writes under that flow's transaction. */
    public void cover(String name, Transaction transaction) {
        Supply supply = find(name, Object.class);
        if (supply.manager().type().provides() == Connection.class) {
            transaction.cover(supply);
        }
    }

    private Supply find(String name, Class<?> type) {
        borrower.get().cancellation().throwIfCancelled();
        return Supply.find(open, scope, name, type);
    }

    private record Lent(Session session, boolean shared) {}

    private Lent lend(Supply supply) {
        Borrower asker = borrower.get();
        for (Transaction failed : asker.outlives()) {
            // With the turn held, no parallel task can take new locks that this step would wait for.
            take(failed.turn(), asker);
            failed.rollBack();
            failed.cutReaders();
        }
        Optional<Transaction> around =
                asker.joins().stream().filter(open -> open.covers(supply)).findFirst();
        if (around.isPresent()) {
            return new Lent(join(around.get(), supply, asker), true);
        }
        boolean keeps = supply.keepsSession();
        if (keeps) {
            take(kept.turn(), asker);
        }
        Session session = keeps ? kept.get(supply) : new Session(supply);
        if (sessions.add(session)) {
            owe(keeps ? succeeded -> session.reset() : succeeded -> session.close());
        }
        if (!keeps) {
            asker.joins().forEach(transaction -> transaction.noteReader(asker.step(), session));
        }
        return new Lent(session, keeps);
    }

    private synchronized Session join(Transaction transaction, Supply supply, Borrower asker) {
        take(transaction.turn(), asker);
        Session session = transaction.join(supply, asker.cancellation());
        if (sessions.add(session) && asker.mayTryAgain() && transaction.isOfContainer()) {
            List<Savepoint> mark = new ArrayList<>();
            session.control("A retry needs a savepoint.", real -> mark.add(real.setSavepoint()));
            owe(succeeded -> {
                if (!succeeded) {
                    undo(session, mark.get(0), transaction);
                }
            });
        }
        return session;
    }

    private static void undo(Session session, Savepoint mark, Transaction transaction) {
        try {
            session.control("The failed try could not be undone.", real -> real.rollback(mark));
        } catch (RuntimeException e) {
            transaction.doom();
            throw e;
        }
    }

    private void take(Turn turn, Borrower asker) {
        turn.take(asker.step(), asker.cancellation());
        owe(succeeded -> turn.giveBack(asker.step()));
    }

    private void owe(Return owed) {
        returns.push(owed);
        // A step that was abandoned while it connected must not keep what it got.
        if (over) {
            end(false, ignored -> {});
            throw new CancellationException();
        }
    }

    /** For Stop: ends the statements that are running. */
    public void interrupt() {
        sessions.forEach(Session::interrupt);
    }

    /** Takes back each loan once, whichever thread asks, the latest first, and returns to neither before all are back. */
    public void end(boolean succeeded, Consumer<String> onFailure) {
        over = true;
        List<String> failures = new ArrayList<>();
        synchronized (returns) {
            for (Return owed = returns.poll(); owed != null; owed = returns.poll()) {
                try {
                    owed.make(succeeded);
                } catch (RuntimeException e) {
                    failures.add("Closing a connection failed. " + e.getMessage());
                }
            }
        }
        failures.forEach(onFailure);
    }
}

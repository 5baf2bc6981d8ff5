package io.millrace.core.lending;

import io.millrace.api.connection.Database;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One open JDBC connection. Steps get a stand-in that cannot close it, or end a transaction that is not theirs. */
final class Session {
    private static final long CANCEL_MILLIS = 400;

    private final Supply supply;
    private final Connection connection;
    private final ReentrantLock inUse = new ReentrantLock(true);
    private final Set<Statement> statements =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private volatile boolean inTransaction;
    private volatile boolean closed;
    private final AtomicInteger rollbacks = new AtomicInteger();

    Session(Supply supply) {
        this.supply = supply;
        this.connection = supply.open(Connection.class);
    }

    Supply supply() {
        return supply;
    }

    boolean isClosed() {
        return closed;
    }

    /** Returns a stand-in that is good until the present transaction, if any, is rolled back. */
    Connection standIn() {
        int since = rollbacks.get();
        return (Connection) Proxy.newProxyInstance(
                Session.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "close" -> null;
                    case "equals" -> proxy == arguments[0];
                    case "hashCode" -> System.identityHashCode(proxy);
                    case "toString" -> "Connection " + supply.name();
                    default -> forward(since, method, arguments);
                });
    }

    private @Nullable Object forward(int since, Method method, Object @Nullable [] arguments) throws Throwable {
        requireNoRollback(since);
        if (inTransaction && endsTransaction(method, arguments)) {
            throw new SQLException("This connection is in a transaction that Millrace commits or rolls back."
                    + " Leave out " + method.getName() + "().");
        }
        try {
            Object result = method.invoke(connection, arguments);
            if (result instanceof Statement statement) {
                statements.add(statement);
            }
            return result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private void requireNoRollback(int since) throws SQLException {
        if (since != rollbacks.get()) {
            throw new SQLException("The transaction has been rolled back after an error.");
        }
    }

    private static boolean endsTransaction(Method method, Object @Nullable [] arguments) {
        return arguments == null
                ? method.getName().equals("commit") || method.getName().equals("rollback")
                : method.getName().equals("setAutoCommit") && arguments[0].equals(true);
    }

    Database asDatabase(boolean shared) {
        int since = rollbacks.get();
        Connection standIn = standIn();
        return new Database() {
            @Override
            public <T extends @Nullable Object> T call(Work<T> work) throws SQLException {
                return exclusively(real -> {
                    requireNoRollback(since);
                    return work.call(standIn);
                });
            }

            @Override
            public void transact(boolean onlyQueries, Action action) {
                throw new UnsupportedOperationException();
            }

            @Override
            public boolean isShared() {
                return shared;
            }
        };
    }

    <T extends @Nullable Object> T exclusively(Database.Work<T> work) throws SQLException {
        try {
            if (!inUse.tryLock()) {
                inUse.lockInterruptibly();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        try {
            return work.call(connection);
        } finally {
            inUse.unlock();
        }
    }

    /** For Millrace's own calls, whose failures name the connection. */
    void control(String failure, Database.Action action) {
        supply.manager().type().run(() -> {
            try {
                exclusively(real -> {
                    action.run(real);
                    return true;
                });
            } catch (SQLException e) {
                throw supply.failure(failure + " " + e.getMessage(), e);
            }
        });
    }

    void begin() {
        control("A transaction could not be started.", real -> real.setAutoCommit(false));
        inTransaction = true;
    }

    void commit() {
        control("The commit failed.", Connection::commit);
        inTransaction = false;
    }

    /** Undoes whatever is not committed and turns auto-commit on. A session that cannot do that is closed, which does the same. */
    void reset() {
        if (inTransaction) {
            rollbacks.incrementAndGet();
            inTransaction = false;
        }
        try {
            control("The rollback failed.", real -> {
                if (!real.getAutoCommit()) {
                    real.rollback();
                    real.setAutoCommit(true);
                }
            });
        } catch (RuntimeException broken) {
            abort();
        }
    }

    /** For Stop: cancels what is running, and cuts the connection if that does not end it. */
    void interrupt() {
        List<Statement> made;
        synchronized (statements) {
            made = new ArrayList<>(statements);
        }
        for (Statement statement : made) {
            try {
                statement.cancel();
            } catch (SQLException ignored) {
                // It has been closed, or the driver cannot cancel.
            }
        }
        try {
            if (inUse.tryLock(CANCEL_MILLIS, TimeUnit.MILLISECONDS)) {
                inUse.unlock();
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        abort();
    }

    void abort() {
        closed = true;
        try (connection) {
            connection.abort(Runnable::run);
        } catch (SQLException | AbstractMethodError ignored) {
            // The server rolls back when it notices that we have gone.
        }
    }

    /** Rolls back first, since some drivers would commit. */
    void close() {
        if (!closed) {
            reset();
            closed = true;
            supply.close(connection);
        }
    }
}

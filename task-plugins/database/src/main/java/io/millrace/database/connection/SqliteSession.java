package io.millrace.database.connection;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteCommitListener;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

/**
 * A SQLite connection whose transactions take the write lock as they begin, since one that reads first can be refused the lock
 * without any wait. A reader should therefore leave auto-commit on.
 *
 * <p>The driver's own immediate mode will not do: it begins again inside {@code commit()}, which could then wait or fail after
 * the commit has happened. Here the driver begins without a lock, and the lock is taken before the next statement is made.
 */
final class SqliteSession implements InvocationHandler {
    private static final int LONGEST_NAP_MILLIS = 50;
    private static final Set<String> NEED_LOCK = Set.of("createStatement", "prepareStatement", "setSavepoint");

    private final SqliteFile file;
    private final SQLiteConnection driver;
    private boolean locked;
    private volatile boolean rolledBack;
    private volatile boolean closing;
    private volatile boolean givesWay;

    private SqliteSession(SqliteFile file, SQLiteConnection driver) {
        this.file = file;
        this.driver = driver;
    }

    static Connection open(Path path, Duration patience) throws IOException, SQLException {
        DriverLogs.silence();
        SqliteFile file = SqliteFile.claim(path);
        try {
            SQLiteConfig config = new SQLiteConfig();
            config.enforceForeignKeys(true);
            config.setGetGeneratedKeys(false);
            // As a URI, so that a question mark in the path is not taken for the start of options.
            SqliteSession session =
                    new SqliteSession(file, (SQLiteConnection) config.createConnection("jdbc:sqlite:" + path.toUri()));
            SqliteLibrary.removeLoadedCopies();
            session.listen(patience);
            return (Connection) Proxy.newProxyInstance(
                    SqliteSession.class.getClassLoader(), new Class<?>[] {Connection.class}, session);
        } catch (SQLException failed) {
            file.release();
            throw failed;
        }
    }

    /**
     * Makes a session fail, and not wait, once another is waiting too. A commit that waits for a reader keeps out new readers,
     * and the first may be waiting for one of those.
     */
    static void giveWay(Connection connection) {
        if (Proxy.isProxyClass(connection.getClass())
                && Proxy.getInvocationHandler(connection) instanceof SqliteSession session) {
            session.givesWay = true;
        }
    }

    private void listen(Duration patience) throws SQLException {
        BusyHandler.setHandler(driver, new BusyHandler() {
            private long since;
            private long waitsBefore;

            @Override
            protected int callback(int earlierCalls) {
                if (earlierCalls == 0) {
                    since = System.nanoTime();
                    waitsBefore = file.waits().get();
                }
                if (!givesWay) {
                    file.waits().incrementAndGet();
                } else if (file.waits().get() != waitsBefore) {
                    return 0;
                }
                try {
                    Thread.sleep(Math.min(earlierCalls + 1, LONGEST_NAP_MILLIS));
                } catch (InterruptedException stopped) {
                    Thread.currentThread().interrupt();
                    return 0;
                }
                return closing || Duration.ofNanos(System.nanoTime() - since).compareTo(patience) > 0 ? 0 : 1;
            }
        });
        driver.addCommitListener(new SQLiteCommitListener() {
            @Override
            public void onCommit() {}

            @Override
            public void onRollback() {
                rolledBack = true;
            }
        });
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        String name = method.getName();
        if (name.equals("equals") && arguments != null) {
            return proxy == arguments[0];
        } else if (name.equals("close") || name.equals("abort")) {
            close();
        } else if (name.equals("setAutoCommit") && arguments != null) {
            setAutoCommit((Boolean) arguments[0]);
        } else if (name.equals("commit")) {
            requireTransaction();
            driver.commit();
            locked = false;
        } else if (name.equals("rollback") && arguments == null) {
            rollBack();
        } else {
            return forward(method, arguments);
        }
        return null;
    }

    private @Nullable Object forward(Method method, Object @Nullable [] arguments) throws Throwable {
        if (NEED_LOCK.contains(method.getName()) && !driver.getAutoCommit()) {
            requireTransaction();
            lock();
        }
        try {
            return method.invoke(driver, arguments);
        } catch (InvocationTargetException failed) {
            throw failed.getTargetException() instanceof SQLException refused
                    ? file.explain(refused)
                    : failed.getTargetException();
        }
    }

    private void setAutoCommit(boolean on) throws SQLException {
        requireTransaction();
        driver.setAutoCommit(on);
        if (on) {
            locked = false;
        } else {
            lock();
        }
    }

    private void lock() throws SQLException {
        if (!locked) {
            execute("COMMIT");
            try {
                execute("BEGIN IMMEDIATE");
            } catch (SQLException busy) {
                execute("BEGIN");
                throw busy;
            }
            locked = true;
            rolledBack = false;
        }
    }

    /** After some errors SQLite rolls back by itself, and would then commit each later statement. */
    private void requireTransaction() throws SQLException {
        if (locked && rolledBack) {
            throw new SQLException("SQLite has rolled the transaction back after an earlier error.");
        }
    }

    private void rollBack() throws SQLException {
        if (locked && rolledBack) {
            execute("BEGIN");
        }
        locked = false;
        driver.rollback();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = driver.createStatement()) {
            statement.execute(sql);
        }
    }

    private synchronized void close() throws SQLException {
        if (!closing) {
            closing = true;
            try {
                driver.getDatabase().interrupt();
                driver.close();
            } finally {
                file.release();
            }
        }
    }
}

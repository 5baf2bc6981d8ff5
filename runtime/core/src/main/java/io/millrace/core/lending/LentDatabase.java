package io.millrace.core.lending;

import io.millrace.api.MillraceException;
import io.millrace.api.connection.Database;
import io.millrace.core.commit.PreparedPart;
import io.millrace.core.commit.StepCommit;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session as one step sees it. */
final class LentDatabase implements Database {
    private final Session session;
    private final Session.Access access;
    private final boolean shared;
    private final Sessions sessions;
    private final Borrower borrower;
    private final Runnable commitWithFlow;

    /** Takes what hands the session's open transaction to the step's data flow. */
    LentDatabase(Session session, boolean shared, Sessions sessions, Borrower borrower, Runnable commitWithFlow) {
        this.session = session;
        this.access = session.access();
        this.shared = shared;
        this.sessions = sessions;
        this.borrower = borrower;
        this.commitWithFlow = commitWithFlow;
    }

    @Override
    public <T extends @Nullable Object> T call(Work<T> work) throws SQLException {
        return access.call(work);
    }

    @Override
    public void transact(boolean onlyQueries, Action action) throws SQLException {
        if (session.isInTransaction()) {
            run(action);
            return;
        }
        try {
            if (borrower.readOnly()) {
                session.begin();
            } else {
                sessions.begin(session);
            }
            run(action);
            if (borrower.readOnly() || (onlyQueries && !session.hasChanged())) {
                session.commit();
            } else {
                commit();
            }
        } finally {
            session.reset();
        }
    }

    private void commit() {
        StepCommit commit = borrower.commit().get();
        PreparedPart part = session.prepare(borrower.packageFile(), List.of(), false, () -> {});
        try {
            commit.commit(List.of(part), Map.of());
        } catch (MillraceException e) {
            throw commit.explain(e);
        }
    }

    @Override
    public void willWrite(String table, boolean replacesAll) {
        borrower.outputs().willWrite(session.supply().identity(), table, replacesAll);
    }

    @Override
    public void endReading() throws SQLException {
        if (session.isInTransaction() || call(Connection::getAutoCommit)) {
            return;
        }
        if (session.hasChanged()) {
            session.begin();
            commitWithFlow.run();
        } else {
            run(connection -> connection.setAutoCommit(true));
        }
    }

    @Override
    public boolean isShared() {
        return shared;
    }
}

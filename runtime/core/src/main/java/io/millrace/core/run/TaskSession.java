package io.millrace.core.run;

import io.millrace.api.task.FileChange;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import java.util.List;
import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.connection.Connections;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskVariables;
import io.millrace.core.dataflow.FlowDatabases;
import io.millrace.core.lending.Borrower;
import io.millrace.core.lending.Loans;
import io.millrace.core.lending.Transaction;
import io.millrace.core.staging.Staging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What one try of a task can reach, and what has been lent to it. */
final class TaskSession implements TaskContext {
    private final Attempt attempt;
    private final StepRun run;
    private final StepVariables variables;
    private final Loans loans;

    TaskSession(Attempt attempt) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.variables = new StepVariables(attempt);
        this.loans = new Loans(
                run.frame().running().open(), run.scope(), attempt.services().keptSessions(), this::borrower);
    }

    private Borrower borrower() {
        TransactionsAround around = TransactionsAround.of(run);
        return new Borrower(run, attempt.stop(), around.joined(), around.failed(), !attempt.isLast());
    }

    @Override
    public Events events() {
        return attempt.from(run.path());
    }

    @Override
    public TaskVariables variables() {
        return variables;
    }

    @Override
    public Connections connections() {
        return loans;
    }

    @Override
    public Cancellation cancellation() {
        return attempt.stop();
    }

    @Override
    public void appendFile(Path file, byte[] bytes) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void changeFiles(List<FileChange> changes) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path stageFolder(Path destination) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setOnSuccess(String variable, Object value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void beginSideEffect(String action) {
    }

    @Override
    public <T extends @Nullable Object> T commit(String action, Callable<T> work) throws Exception {
        return work.call();
    }

    @Override
    public void replaceFile(Path file, Content content) throws IOException {
        try (Staging staging = new Staging(
                busy -> events().information("Waiting for another run or task to finish writing " + busy + "."))) {
            content.writeTo(
                    staging.open(run.scope().ground().location().packageFolder().resolve(file)));
            staging.prepare();
            cancellation().throwIfCancelled();
            staging.commit(replaced -> {});
        }
    }

    FlowDatabases databasesOf(Transaction own) {
        return new FlowDatabases() {
            @Override
            public void willWrite(String connection) {
                loans.cover(connection, own);
            }

            @Override
            public void commit(Consumer<String> committed) {
                own.commit(committed);
            }

            @Override
            public void rollBack() {
                own.startOver();
            }
        };
    }

    void returnConnections(boolean succeeded) {
        loans.end(succeeded, events()::warning);
    }

    /** Frees the task from a statement or a socket, on Stop. */
    void interruptConnections() {
        loans.interrupt();
        returnConnections(false);
    }

    /** Takes back the right to write variables, also from a task that was abandoned. */
    void end() {
        variables.end();
    }
}

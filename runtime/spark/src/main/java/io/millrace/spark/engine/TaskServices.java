package io.millrace.spark.engine;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.FileSet;
import io.millrace.api.connection.Connections;
import io.millrace.api.data.Batch;
import io.millrace.api.task.FileChange;
import io.millrace.api.task.TaskVariables;
import io.millrace.core.commit.PreparedPart;
import io.millrace.core.commit.StepCommit;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.dataflow.FlowProbe;
import io.millrace.core.dataflow.FlowTransaction;
import io.millrace.core.lending.Borrower;
import io.millrace.core.lending.Loans;
import io.millrace.core.lending.Sessions;
import io.millrace.core.locking.DeadlockDetector;
import io.millrace.core.model.StepPath;
import io.millrace.core.staging.LockOwner;
import io.millrace.core.variable.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** What the control flow lends to a data flow, as far as a Spark task has it: it reads connections, and commits nothing. */
final class TaskServices implements io.millrace.api.task.TaskContext, FlowTransaction, FlowProbe, AutoCloseable {
    private final Events events;
    private final Cancellation cancellation = TaskContext.get()::isInterrupted;
    private final DeadlockDetector deadlocks = new DeadlockDetector();
    private final Sessions sessions = new Sessions(deadlocks);
    private final Loans loans;

    TaskServices(OpenPackage open, Scope scope, Events events) {
        this.events = events;
        Borrower alone = Borrower.reading(cancellation, false);
        this.loans = new Loans(open, scope, sessions, () -> alone);
    }

    private static IllegalStateException onlyOnDriver() {
        return new IllegalStateException("Only the driver changes variables, files and databases");
    }

    @Override
    public Events events() {
        return events;
    }

    @Override
    public TaskVariables variables() {
        throw onlyOnDriver();
    }

    @Override
    public Connections connections() {
        return loans;
    }

    @Override
    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void appendFile(Path file, byte[] bytes) {
        throw onlyOnDriver();
    }

    @Override
    public void changeFiles(List<FileChange> changes) {
        throw onlyOnDriver();
    }

    @Override
    public Path stageFolder(Path destination) {
        throw onlyOnDriver();
    }

    @Override
    public void setOnSuccess(String variable, Object value) {
        throw onlyOnDriver();
    }

    @Override
    public void beginSideEffect(String action) {
        throw onlyOnDriver();
    }

    @Override
    public <T extends @Nullable Object> T commit(String action, Callable<T> work) {
        throw onlyOnDriver();
    }

    @Override
    public void replaceFile(Path file, Content content) {
        throw onlyOnDriver();
    }

    @Override
    public void willWrite(String connection, String component, boolean isDestination) {
        throw onlyOnDriver();
    }

    @Override
    public void willUse(List<FileSet> read, List<Path> written) {
        throw onlyOnDriver();
    }

    @Override
    public void willReplace(Path file, String destination) {
        throw onlyOnDriver();
    }

    @Override
    public void lockDatabases() {
        throw onlyOnDriver();
    }

    @Override
    public List<PreparedPart> prepare(Predicate<List<String>> repeatable) {
        throw onlyOnDriver();
    }

    @Override
    public StepCommit commit() {
        throw onlyOnDriver();
    }

    @Override
    public void settle() {
        throw onlyOnDriver();
    }

    @Override
    public boolean isInContainers() {
        return false;
    }

    @Override
    public LockOwner lockOwner() {
        return file -> {
            throw onlyOnDriver();
        };
    }

    @Override
    public void rollBack() {}

    @Override
    public boolean watches(StepPath component, String output) {
        return false;
    }

    @Override
    public Batch pass(StepPath component, String output, Batch batch) {
        return batch;
    }

    /** The task's one thread moves the rows, so this is where it learns that Spark has killed the task. */
    @Override
    public boolean hasEnough(StepPath source) {
        return cancellation.isCancelled();
    }

    @Override
    public void close() {
        loans.end(true, ignored -> {});
        sessions.close();
        deadlocks.close();
    }
}

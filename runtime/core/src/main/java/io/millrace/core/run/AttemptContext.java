package io.millrace.core.run;

import io.millrace.api.Cancellation;
import io.millrace.api.CodeDebugger;
import io.millrace.api.Events;
import io.millrace.api.FileSet;
import io.millrace.api.MillraceException;
import io.millrace.api.connection.Connections;
import io.millrace.api.setting.Code;
import io.millrace.api.task.FileChange;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskVariables;
import io.millrace.core.commit.PreparedPart;
import io.millrace.core.commit.StepCommit;
import io.millrace.core.connection.ConnectionRequester;
import io.millrace.core.connection.StepConnections;
import io.millrace.core.connection.StepTransaction;
import io.millrace.core.dataflow.FlowTransaction;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.StepEvents;
import io.millrace.core.staging.FileLockOwner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The {@link TaskContext} that a plugin gets for one attempt: its variables, connections, files and events. It releases
 * them when the attempt ends.
 */
final class AttemptContext implements TaskContext {
    private final StepAttempt attempt;
    private final StepRun run;
    private final StepVariables variables;
    private final StepConnections connections;
    private volatile @Nullable TaskFiles files;
    private volatile boolean quiet;

    AttemptContext(StepAttempt attempt) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.variables = new StepVariables(attempt);
        this.connections = new StepConnections(
                run.frame().running().open(), run.scope(), attempt.services().sessions(), this::requester);
    }

    private ConnectionRequester requester() {
        EnclosingTransactions around = EnclosingTransactions.of(run);
        return new ConnectionRequester(
                run,
                attempt.stop(),
                around.joined(),
                around.failed(),
                !attempt.isLast(),
                run.frame().running().request().readOnly().test(run.path()),
                run.checkpoint().packageFile(),
                run.checkpoint().outputs(),
                this::commit);
    }

    private StepCommit commit() {
        return attempt.commit().protocol();
    }

    private synchronized TaskFiles files() {
        TaskFiles made = files;
        if (made == null) {
            made = new TaskFiles(attempt);
            files = made;
        }
        return made;
    }

    /** Returns whether some of the step's work is undone if the transaction around it is rolled back. */
    boolean dependsOnTransaction() {
        TaskFiles used = files;
        return connections.hasJoinedContainer()
                || (used != null && used.hasDeferred())
                || (run.step().isDataFlow() && EnclosingTransactions.of(run).hasContainerTransaction());
    }

    /** Records the files that the step will read and write, or throws if it must not use them. */
    void willUse(List<FileSet> read, List<Path> written) {
        if (!read.isEmpty() || !written.isEmpty()) {
            TaskFiles.deferredAround(run).ifPresent(deferred -> {
                read.forEach(deferred::requireUntouched);
                written.forEach(deferred::requireUntouched);
            });
            attempt.services().overwrites().recordReads(read);
            run.checkpoint().inputs().willRead(read);
        }
    }

    @Override
    public Events events() {
        StepEvents all = attempt;
        StepEvents onlyErrors = (kind, source, message, detail) -> {
            if (kind == EventKind.ON_ERROR) {
                all.fire(kind, source, message, detail);
            }
        };
        return (quiet ? onlyErrors : all).from(run.path());
    }

    /** Drops all events but errors, for a loop that lists again only to find new files and may well find none. */
    void suppressNonErrors() {
        quiet = true;
    }

    @Override
    public TaskVariables variables() {
        return variables;
    }

    @Override
    public Connections connections() {
        return connections;
    }

    @Override
    public Cancellation cancellation() {
        return () -> attempt.stop().isCancelled()
                && attempt.commitIfAny()
                        .map(commit -> commit.cancellation().isCancelled())
                        .orElse(true);
    }

    @Override
    public void replaceFile(Path file, Content content) throws IOException {
        files().replace(file, content);
    }

    @Override
    public void appendFile(Path file, byte[] bytes) {
        files().append(file, bytes);
    }

    @Override
    public void changeFiles(List<FileChange> changes) {
        files().change(changes);
    }

    @Override
    public Path stageFolder(Path destination) {
        return files().stageFolder(destination);
    }

    @Override
    public void setOnSuccess(String variable, Object value) {
        run.scope().withOwnCopies(List.of(run.scope().require(variable))).set(variable, value);
        commit().addResult(variable, value);
    }

    void setResults() {
        attempt.commitIfAny().ifPresent(commit -> commit.results().forEach(variables::set));
    }

    @Override
    public void beginSideEffect(String action) {
        attempt.services().overwrites().recordSideEffect();
        run.checkpoint().outputs().mayReadAnything();
        commit().beginSideEffect(action);
    }

    @Override
    public <T extends @Nullable Object> T commit(String action, Callable<T> work) throws Exception {
        return commit().commitSideEffect(action, work);
    }

    @Override
    public void putRunNotes(Map<String, String> notes) {
        run.checkpoint().inputs().putNotes(notes);
    }

    @Override
    public Optional<String> runNote(String key) {
        return run.checkpoint().inputs().note(key);
    }

    @Override
    public boolean isInTransaction() {
        return EnclosingTransactions.of(run).hasContainerTransaction();
    }

    @Override
    public Optional<CodeDebugger> debugger(Code code) {
        return attempt.services().debugger().forCode(run.path(), run.path(), code, run.executionPath(), run.scope());
    }

    FlowTransaction transactionOf(StepTransaction own) {
        return new FlowTransaction() {
            @Override
            public void willWrite(String connection, String component, boolean isDestination) {
                connections.enlist(connection, own, component, isDestination);
            }

            @Override
            public void willUse(List<FileSet> read, List<Path> written) {
                AttemptContext.this.willUse(read, written);
            }

            @Override
            public List<FileSet> listedByLoops() {
                return run.listedByLoops();
            }

            @Override
            public void willReplace(Path file, String destination) {
                attempt.services().overwrites().willReplace(run, file, destination);
            }

            @Override
            public void lockDatabases() {
                connections.lockDatabases();
            }

            @Override
            public List<PreparedPart> prepare(Predicate<List<String>> repeatable) {
                return connections.prepare(own, repeatable);
            }

            @Override
            public StepCommit commit() {
                return AttemptContext.this.commit();
            }

            @Override
            public boolean isInContainerTransaction() {
                return isInTransaction();
            }

            @Override
            public FileLockOwner lockOwner() {
                return new StepLockOwner(attempt);
            }

            @Override
            public void markCommitted() {
                own.markCommitted();
            }

            @Override
            public void rollBack() {
                own.reset();
            }
        };
    }

    void releaseFiles() {
        try {
            Optional.ofNullable(files).ifPresent(TaskFiles::close);
        } catch (MillraceException e) {
            events().warning(e.getMessage());
        }
    }

    void releaseConnections(boolean succeeded) {
        connections.end(succeeded, events()::warning);
    }

    /** Unblocks a task that waits for a statement or socket, on Stop. */
    void interruptConnections() {
        connections.interrupt();
        releaseConnections(false);
    }

    /** Forbids further writes to variables, even by an abandoned task. */
    void end() {
        variables.end();
    }
}

package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.commit.AttemptOutcome;
import io.millrace.core.commit.StepCommit;
import io.millrace.core.commit.UnresolvedCommit;
import io.millrace.core.commit.UnresolvedCommitException;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.connection.StepTransaction;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.StepEvents;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.CoreTypes;
import io.millrace.core.plugin.Role;
import io.millrace.core.plugin.TaskOptions;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.run.concurrent.StopSignal;
import io.millrace.core.run.concurrent.TaskSupervisor;
import io.millrace.core.run.concurrent.Uninterruptibles;
import io.millrace.core.setting.DurationText;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one attempt of a step within its time limit: runs a container, or gives a {@link TaskRunner} a thread, and
 * counts the step's errors. While retries remain, its own errors are reported as warnings and start no OnError handler.
 */
final class StepAttempt implements StepEvents {
    private final StepRun run;
    private final TaskOptions options;
    private final int earlierAttempts;
    private final boolean last;
    private final TimeLimit limit;
    private long provisionalErrors;
    private String provisionalCause = "";
    private int eventsInHandlers;
    private boolean ended;
    private boolean firedError;
    private boolean workDone;
    private volatile @Nullable AttemptCommit commit;
    private volatile @Nullable AttemptContext lastContext;

    /** Creates an attempt that follows {@code earlierAttempts} others. No retry follows if {@code last} is true. */
    StepAttempt(StepRun run, TaskOptions options, int earlierAttempts, boolean last) {
        this.earlierAttempts = earlierAttempts;
        this.run = run;
        this.options = options;
        this.last = last;
        this.limit = new TimeLimit(run.frame().running().services(), run.frame().stop(), options.timeLimit());
    }

    StepRun stepRun() {
        return run;
    }

    TaskOptions options() {
        return options;
    }

    boolean isLast() {
        return last;
    }

    StopSignal stop() {
        return limit.signal();
    }

    RunServices services() {
        return run.frame().running().services();
    }

    /** Creates the commit lazily, since most passes of a quick loop commit nothing. */
    synchronized AttemptCommit commit() {
        AttemptCommit made = commit;
        if (made == null) {
            made = new AttemptCommit(this, earlierAttempts > 0 && run.isLeaf());
            commit = made;
        }
        return made;
    }

    Optional<StepCommit> commitIfAny() {
        return Optional.ofNullable(commit).map(AttemptCommit::protocol);
    }

    /** Returns, once the attempt has ended, the commit whose outcome is still unresolved. */
    Optional<UnresolvedCommit> unresolvedCommit() {
        return Optional.ofNullable(commit).flatMap(AttemptCommit::unresolvedCommit);
    }

    boolean dependsOnTransaction() {
        AttemptContext context = lastContext;
        return context != null && run.isLeaf() && context.dependsOnTransaction();
    }

    void endCommit(AttemptOutcome ending) {
        AttemptCommit made = commit;
        if (made != null) {
            made.end(ending);
        }
    }

    Outcome run() {
        Role role = run.role();
        boolean leaf = role == Role.TASK || role == Role.DATA_FLOW;
        Outcome outcome;
        try (limit) {
            outcome = perform(role);
        }
        endCommit(AttemptOutcome.INTERRUPTED);
        if (outcome == Outcome.CANCELLED && limit.wasReached()) {
            String message = "It was stopped at its time limit of " + DurationText.format(options.timeLimit()) + ".";
            if (!leaf && EnclosingTransactions.of(run).hasContainerTransaction()) {
                // Its finished tasks cannot be undone by themselves, so another try would double their work.
                run.error(message);
            } else {
                error(message);
            }
            outcome = Outcome.FAILURE;
        }
        end(outcome == Outcome.SUCCESS && leaf);
        return outcome == Outcome.SUCCESS && hasTooManyErrors() ? Outcome.FAILURE : outcome;
    }

    /** Waits for running handlers. One may outlive an abandoned task's thread, but must not outlive the step. */
    private synchronized void end(boolean taskReturned) {
        ended = true;
        workDone = taskReturned && !firedError;
        if (eventsInHandlers > 0) {
            Uninterruptibles.awaitCondition(this, () -> eventsInHandlers == 0);
        }
    }

    /** Returns whether the task itself succeeded. Only a handler can then have failed it, so it must not be retried. */
    synchronized boolean hasDoneWork() {
        return workDone;
    }

    /** Returns the first error that was reported as a warning, or "". */
    synchronized String provisionalCause() {
        return provisionalCause;
    }

    /** Errors that were reported as warnings can fail this attempt, but count nowhere else. */
    synchronized boolean hasTooManyErrors() {
        return options.failsWith(run.errors().count() + provisionalErrors)
                || run.errors().forcesFailure();
    }

    private Outcome perform(Role role) {
        if (role == Role.TASK) {
            return new TaskRunner(this).runTask();
        }
        if (role == Role.DATA_FLOW) {
            return new TaskRunner(this).runDataFlow();
        }
        Supplier<Outcome> tasks = () -> catchFailures(() -> withSettings(step -> runContainer(step, role)));
        if (!options.transaction() || EnclosingTransactions.of(run).hasContainerTransaction()) {
            return tasks.get();
        }
        if (commit().hasRecordedIntent()) {
            Outcome recovery = runSupervised(context -> {
                boolean unused = new TaskRunner(this).recover(context);
                return Outcome.SUCCESS;
            });
            if (recovery != Outcome.SUCCESS || commit().protocol().hasCommitted()) {
                return recovery;
            }
        }
        return new TransactionScope(
                        this, StepTransaction.ofContainer(run, services().sessions()))
                .run(tasks);
    }

    /** Configures the step and reports its problems. Empty if one of them is an error. */
    Optional<ConfiguredStep> configure(ProblemList problems) {
        Optional<ConfiguredStep> configured =
                run.frame().running().open().configurer().configure(run.step(), run.path(), run.scope(), problems);
        fireAll(problems.all());
        return problems.errorCount() == 0 ? configured : Optional.empty();
    }

    Outcome withSettings(Function<ConfiguredStep, Outcome> work) {
        return configure(new ProblemList()).map(work).orElse(Outcome.FAILURE);
    }

    /** Returns whether the task has raised errors itself, and has too many. */
    synchronized boolean hasFailedItself() {
        return firedError && hasTooManyErrors();
    }

    private Outcome runContainer(ConfiguredStep configured, Role role) {
        Record settings = configured.settings().value();
        return switch (role) {
            case FOR_LOOP -> new LoopRunner(this).runFor((CoreTypes.ForLoopSettings) settings);
            case FOREACH -> new LoopRunner(this).runForeach(configured);
            case EXECUTE_PACKAGE -> new PackageCall(this, (CoreTypes.ExecutePackageSettings) settings).run();
            default ->
                runChildren(
                                new StepFrame(
                                        run.frame().running(),
                                        run,
                                        run.scope(),
                                        run.executionPath(),
                                        run.errors(),
                                        stop()),
                                run.checkpoint(),
                                this::error)
                        ? Outcome.SUCCESS
                        : Outcome.CANCELLED;
        };
    }

    /** Runs the container's tasks once, and returns false if a stop interrupted them. */
    boolean runChildren(StepFrame frame, StepCheckpoint checkpoint, Consumer<String> onError) {
        return new TaskScheduler(frame, run.step(), run.path(), checkpoint, onError).run(options);
    }

    /** Runs a plugin's code on a thread of its own, which is abandoned if it ignores the stop signal. */
    Outcome runSupervised(Function<AttemptContext, Outcome> work) {
        AttemptContext context = new AttemptContext(this);
        lastContext = context;
        AtomicReference<Outcome> outcome = new AtomicReference<>(Outcome.CANCELLED);
        Runnable guardedWork = () -> outcome.set(runAndRelease(context, own -> {
            try {
                return work.apply(own);
            } finally {
                // The interrupt was meant for the task, and would prevent a clean close.
                boolean unused = Thread.interrupted();
            }
        }));
        boolean ended = TaskSupervisor.run(
                guardedWork,
                context::interruptConnections,
                stop(),
                this::commitIfAny,
                services().threads());
        context.end();
        if (!ended) {
            from(run.path())
                    .warning(
                            "The task did not respond to Stop and was abandoned. It may still be working in the background.");
        }
        return ended ? Objects.requireNonNull(outcome.get()) : Outcome.CANCELLED;
    }

    /** Runs a plugin's code that is sure to end at once on the calling thread. */
    Outcome runInline(Function<AttemptContext, Outcome> work) {
        AttemptContext context = new AttemptContext(this);
        lastContext = context;
        Outcome outcome = runAndRelease(context, work);
        context.end();
        return outcome;
    }

    /** Releases connections before a failure is reported, so that handlers do not wait for their locks. */
    private Outcome runAndRelease(AttemptContext context, Function<AttemptContext, Outcome> work) {
        return catchFailures(() -> {
            Outcome result = Outcome.FAILURE;
            try {
                result = work.apply(context);
                return result;
            } finally {
                context.releaseFiles();
                context.releaseConnections(result == Outcome.SUCCESS && !hasTooManyErrors());
            }
        });
    }

    private Outcome catchFailures(Supplier<Outcome> work) {
        String failure;
        try {
            return work.get();
        } catch (CancellationException e) {
            failure = "The task cancelled itself, although the run was not stopped."
                    + " This is a fault in its plugin or script.";
        } catch (UnresolvedCommitException e) {
            // The lifecycle reports the unresolved commit after the attempt has ended.
            return Outcome.FAILURE;
        } catch (MillraceException e) {
            failure = e.getMessage();
        } catch (RuntimeException | Error e) {
            failure = "Millrace itself failed, with " + Wording.quote(e.toString()) + ". Please report it.";
        }
        if (stop().isCancelled()) {
            // Stop interrupts reads and writes, so their exceptions are expected.
            return Outcome.CANCELLED;
        }
        error(failure);
        return Outcome.FAILURE;
    }

    void error(String message) {
        from(run.path()).error(message);
    }

    @Override
    public void fire(EventKind kind, StepPath source, String message, RunEvent.Detail detail) {
        fire(kind, source, message, detail, run);
    }

    /**
     * Fires an event, and searches for handlers from the enclosing step {@code from} outward. Events that an abandoned
     * task or a leftover thread fires after the attempt has ended are dropped.
     */
    void fire(EventKind kind, StepPath source, String message, RunEvent.Detail detail, StepRun from) {
        boolean provisional = kind == EventKind.ON_ERROR && !last;
        synchronized (this) {
            if (ended) {
                return;
            }
            provisionalErrors += provisional ? 1 : 0;
            provisionalCause = provisional && provisionalCause.isEmpty() ? message : provisionalCause;
            firedError |= kind == EventKind.ON_ERROR;
            eventsInHandlers++;
        }
        try {
            RunningPackage running = run.frame().running();
            run.handle(
                    provisional
                            ? running.publish(
                                    EventKind.ON_WARNING,
                                    source,
                                    message,
                                    RunEvent.NoDetail.INSTANCE,
                                    run.executionPath())
                            : running.publish(kind, source, message, detail, run.executionPath()),
                    from);
        } finally {
            synchronized (this) {
                eventsInHandlers--;
                notifyAll();
            }
        }
    }
}

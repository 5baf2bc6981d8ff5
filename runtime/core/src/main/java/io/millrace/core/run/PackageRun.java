package io.millrace.core.run;

import io.millrace.api.data.Variables;
import io.millrace.core.checkpoint.Checkpoint;
import io.millrace.core.checkpoint.RunJournal;
import io.millrace.core.checkpoint.StartOptions;
import io.millrace.core.commit.InDoubtTask;
import io.millrace.core.dataflow.FlowProbe;
import io.millrace.core.debug.Debugger;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunListener;
import io.millrace.core.problem.Problem;
import io.millrace.core.run.concurrent.ShutdownSignals;
import io.millrace.core.run.concurrent.StopSignal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The entry point of the control-flow engine: validates and executes one package in this process, and lets other
 * threads stop or debug the run.
 */
public final class PackageRun {
    private final RunRequest request;
    private final RunListener listener;
    private final @Nullable StartOptions start;
    private final StopSignal stop = new StopSignal();
    private final StopSignal handlersStop = new StopSignal();
    private final Debugger debugger = new Debugger();
    private volatile @Nullable Variables variables;
    private volatile List<InDoubtTask> doubts = List.of();
    private volatile boolean resumed;
    private volatile @Nullable RunJournal journal;
    private volatile @Nullable Checkpoint opened;

    /** Makes a run that stores no checkpoint. */
    public PackageRun(RunRequest request, RunListener listener) {
        this(request, listener, null);
    }

    public PackageRun(RunRequest request, RunListener listener, @Nullable StartOptions start) {
        this.start = start;
        this.request = request;
        this.listener = listener;
    }

    /**
     * Validates the whole package, runs it, and returns when it has ended.
     *
     * @throws InvalidPackageException before any event, if validation finds an error
     * @throws io.millrace.api.MillraceException before any event, if it cannot be resumed or is running already
     */
    public Outcome execute() {
        List<Problem> errors = request.validate().errors();
        if (!errors.isEmpty()) {
            throw new InvalidPackageException(errors);
        }
        return run(null);
    }

    /**
     * Runs the package without validating it, so that only steps that are reached can fail, and shows its rows to a
     * probe.
     */
    public Outcome probe(FlowProbe probe) {
        return run(probe);
    }

    /** Runs a package that the engine has built itself. */
    public Outcome executeUnvalidated() {
        return run(null);
    }

    private Outcome run(@Nullable FlowProbe probe) {
        try (RunServices services =
                new RunServices(request, listener, debugger, new ShutdownSignals(stop, handlersStop), probe)) {
            RunningPackage running = new RunningPackage(services, request, null);
            variables = running.open().scope();
            StepFrame frame = new StepFrame(running, null, running.open().scope(), null, new ErrorCounter(), stop);
            doubts = services.doubts();
            return new CheckpointedRun(frame, start).execute(checkpoint -> {
                resumed = checkpoint.resumedRunStart().isPresent();
                journal = checkpoint.journal().orElse(null);
                opened = checkpoint;
            });
        }
    }

    /**
     * Asks the run to stop, from any thread, and returns at once. The run ends within two seconds, after the grace
     * period of any commit in progress.
     */
    public void stop() {
        handlersStop.stop();
        stop.stop();
    }

    /** Like {@link #stop}, but OnError and OnPostExecute handlers still run, until {@link #stop} is called. */
    public void shutDown() {
        stop.stop();
    }

    /** Returns, from the first event on, whether the run continues an earlier one and has not started afresh. */
    public boolean isResumed() {
        return resumed;
    }

    /** Returns, from the first event on, where the run's checkpoint is stored. */
    public Optional<RunJournal> journal() {
        return Optional.ofNullable(journal);
    }

    /** Returns, after the run, whether it has added rows from a file that another run could load again. */
    public boolean hasLoadedFiles() {
        return Optional.ofNullable(opened).filter(Checkpoint::hasLoadedFiles).isPresent();
    }

    /** Returns, after a failed run, the tasks whose outcome the user must confirm before a resume. */
    public List<InDoubtTask> doubts() {
        return List.copyOf(doubts);
    }

    /** Returns the run's debugger. Breakpoints may be set before the run starts. */
    public Debugger debugger() {
        return debugger;
    }

    /** Returns the package's own variables, once it has started. */
    public Variables variables() {
        return Objects.requireNonNull(variables, "The run has not started");
    }
}

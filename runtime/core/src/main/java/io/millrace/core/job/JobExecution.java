package io.millrace.core.job;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.checkpoint.RunJournal;
import io.millrace.core.commit.InDoubtException;
import io.millrace.core.commit.InDoubtTask;
import io.millrace.core.configure.PackageTimeZone;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.dataflow.FlowTuning;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import io.millrace.core.history.RunAttempt;
import io.millrace.core.launch.RunLauncher;
import io.millrace.core.launch.RunOptions;
import io.millrace.core.model.AlertEvent;
import io.millrace.core.model.CatchUp;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.run.InvalidPackageException;
import io.millrace.core.run.PackageRun;
import io.millrace.core.run.RunRequest;
import io.millrace.core.store.PackageFile;
import io.millrace.core.variable.ParameterValues;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job's package, from reading it to its entry in the history, the job's state and its alerts. The caller
 * holds the job's run lock.
 */
final class JobExecution {
    private static final long WATCH_MILLIS = 1_000;

    /** A job always resumes, so the advice for a package would not help. */
    private static final String AFRESH_FOR_A_PACKAGE = "Run the package without resuming, to start afresh.";

    static final String AFRESH_FOR_A_JOB = "To give that run up, use --afresh in place of --resume.";

    private final Jobs jobs;
    private final JobVersion version;
    private final JobMonitor monitor;
    private final Consumer<String> onWarning;
    private final JobStore store;
    private final JobAttempt started;
    private final RunObserver observer = new RunObserver();
    private final AtomicBoolean hasEvents = new AtomicBoolean();
    private volatile @Nullable PackageRun run;
    private volatile @Nullable RunPlan plan;

    /** The backlog's late load before this run. */
    private Instant earlierLoad = Instant.EPOCH;

    private volatile Set<String> unseenLoaders = Set.of();
    private volatile boolean startedUnseenLoader;

    /** Whether a late load has kept this run from starting. */
    private boolean held;

    JobExecution(Jobs jobs, JobVersion version, JobMonitor monitor, Consumer<String> onWarning) {
        this.jobs = jobs;
        this.version = version;
        this.monitor = monitor;
        this.onWarning = onWarning;
        this.store = jobs.store(version.job().name());
        this.started = JobAttempt.started(jobs.clock().instant(), version.number());
    }

    JobAttempt started() {
        return started;
    }

    /**
     * Runs the package, or throws {@link MillraceException} if it cannot start. Either way a failure has been reported.
     *
     * @param afresh whether the user has asked to do a failed run again from its start
     * @param onReady gets the run before it starts, to be able to stop it
     */
    Outcome execute(
            RunOptions options,
            boolean afresh,
            Supplier<PluginCatalog> plugins,
            RunListener listener,
            Consumer<PackageRun> onReady) {
        RunAttempt attempt = version.newAttempt(jobs.home(), onWarning);
        Outcome outcome;
        try {
            outcome = attempt.record(() -> watched(() -> launch(attempt, options, afresh, plugins, listener, onReady)));
        } catch (RuntimeException | Error e) {
            String cause = attempt.explain(e).replace(AFRESH_FOR_A_PACKAGE, AFRESH_FOR_A_JOB);
            List<InDoubtTask> doubts = e instanceof InDoubtException doubt ? doubt.doubts() : List.of();
            fail(stepOf(e, doubts), cause, doubts);
            if (e instanceof MillraceException) {
                throw new MillraceException(cause, e);
            }
            throw e;
        }
        if (outcome == Outcome.SUCCESS) {
            succeed();
        } else if (outcome == Outcome.CANCELLED) {
            fail(observer.latestStep(), "The run was stopped before it had finished.", List.of());
        } else {
            fail(
                    observer.firstError().map(RunEvent::fullSource).orElseGet(observer::latestStep),
                    observer.firstError().map(RunEvent::message).orElse("The package failed.")
                            + more(observer.errors(), "more error")
                            + lateness(),
                    doubts());
        }
        return outcome;
    }

    private Outcome launch(
            RunAttempt attempt,
            RunOptions options,
            boolean afresh,
            Supplier<PluginCatalog> plugins,
            RunListener listener,
            Consumer<PackageRun> onReady) {
        if (!Files.isDirectory(jobs.folder())) {
            throw new MillraceException("The project's folder " + jobs.folder() + " is gone, and its data with it.");
        }
        version.requireRunnable(onWarning);
        PackageFile file = version.source().read(version.packageFile());
        attempt.describe(file, version.typedParameters());
        PackageDefinition definition =
                file.definition().inEnvironment(version.job().environment());
        PluginCatalog catalog = plugins.get();
        DateUse use = DateUseFinder.find(version, file, catalog);
        tryToUpdate(state -> state.backlog.runsEach = use.catchUp() == CatchUp.EACH);
        Backlog backlog = store.read().backlog;
        if (!afresh && backlog.isHeld()) {
            refuseSecondLoad();
        }
        earlierLoad = backlog.lateLoad;
        if (backlog.unfinished != null) {
            JobSteps steps = new JobSteps(version, file, catalog);
            unseenLoaders = steps.all().stream()
                    .filter(steps::mayLoadUnseen)
                    .map(Step::name)
                    .collect(Collectors.toSet());
        }
        RunPlan chosen = new RunPlan(version, definition, use, backlog, options, afresh, jobs.clock());
        plan = chosen;
        RunRequest request = new RunRequest(
                definition,
                new StepConfigurer(
                        catalog,
                        file.folder(),
                        version.source(chosen::isDuringRun),
                        Optional.<InstantSource>of(chosen::clock)),
                ParameterValues.parse(definition, version.typedParameters(), jobs.folder()),
                FlowTuning.forThisMachine());
        RunListener all = event -> {
            observer.onEvent(event);
            listener.onEvent(event);
            if (event.kind() == EventKind.ON_PRE_EXECUTE
                    && !event.source().isPackage()
                    && unseenLoaders.contains(event.source().name())) {
                startedUnseenLoader = true;
            }
            if (!hasEvents.getAndSet(true)) {
                begin(chosen);
            }
        };
        try (RunLauncher launcher = new RunLauncher(attempt, file.path(), request, chosen.options(), null, all)) {
            run = launcher.run();
            onReady.accept(launcher.run());
            return launcher.run().execute();
        }
    }

    private void refuseSecondLoad() {
        held = true;
        throw new MillraceException("The due run was not started. The run before it was finished late and may have"
                + " loaded the latest delivery, so this one could load the same rows twice. The job goes on at the next"
                + " scheduled time.\nIf there is input left to load, run it now: " + command("run", "--afresh")
                + "\nTo give it up: " + command("skip"));
    }

    private String command(String... words) {
        return JobCommands.of(jobs.folder(), version.job().name(), words);
    }

    private void begin(RunPlan chosen) {
        if (isResumed()) {
            chosen.continueClock();
        }
        tryToUpdate(state -> {
            chosen.begin(state.backlog, journal(), isResumed());
            // A run that is killed cannot say afterwards what it has loaded.
            state.backlog.lateLoad = isResumed() ? jobs.clock().instant() : Instant.EPOCH;
        });
    }

    /** Stores, at the end of a resumed run, whether it may have loaded a file. */
    private void noteLateLoad(JobState state) {
        if (isResumed()) {
            boolean loaded = startedUnseenLoader || Objects.requireNonNull(run).hasLoadedFiles();
            state.backlog.lateLoad = loaded ? jobs.clock().instant() : earlierLoad;
        }
    }

    private Optional<RunJournal> journal() {
        return Optional.ofNullable(run).flatMap(PackageRun::journal);
    }

    /** Returns whether each of the job's times gets a run of its own. */
    private boolean runsEach() {
        return Optional.ofNullable(plan).filter(RunPlan::runsEach).isPresent();
    }

    /** Stores how far the run's clock has got, once it has begun. */
    private void noteProgress(JobState state, boolean mayHaveWorked) {
        RunPlan known = plan;
        UnfinishedRun unfinished = state.backlog.unfinished;
        if (known != null && unfinished != null && hasEvents.get()) {
            state.backlog.unfinished = unfinished.at(known.clock(), mayHaveWorked);
        }
    }

    /** Says which time a late run was for, since its own time does not. */
    private String lateness() {
        return Optional.ofNullable(plan)
                .flatMap(RunPlan::lateFor)
                .map(time -> " This is the run for "
                        + JobStatusReader.describe(time, PackageTimeZone.of(version.project())) + "."
                        + (runsEach() ? " Later ones wait for it. To give it up: " + command("skip") : ""))
                .orElse("");
    }

    /** Returns whether this continued an earlier run. If that had done nothing, this one started afresh instead. */
    private boolean isResumed() {
        PackageRun known = run;
        return known != null && known.isResumed();
    }

    private List<InDoubtTask> doubts() {
        PackageRun known = run;
        return known == null ? List.of() : known.doubts();
    }

    private static String stepOf(Throwable failure, List<InDoubtTask> doubts) {
        if (failure instanceof InvalidPackageException invalid) {
            return invalid.errors().get(0).step().toString();
        }
        return doubts.isEmpty() ? "" : doubts.get(0).task();
    }

    private static String more(int all, String noun) {
        return all > 1 ? " The history has " + Wording.count(all - 1L, noun) + "." : "";
    }

    private void succeed() {
        RunPlan done = Objects.requireNonNull(plan);
        tryToUpdate(state -> {
            state.last = started.succeeded(jobs.clock().instant());
            done.finish(state.backlog, isResumed());
            noteLateLoad(state);
        });
        // An error that the package has handled is worth a warning too.
        observer.firstError()
                .or(observer::firstWarning)
                .ifPresent(first -> monitor.send(
                        version,
                        AlertEvent.WARNING,
                        first.fullSource(),
                        first.message() + more(observer.errors() + observer.warnings(), "more message"),
                        ""));
    }

    /** The alert comes first: if the process dies in between, the run is reported twice and not never. */
    private void fail(String step, String cause, List<InDoubtTask> doubts) {
        Instant end = jobs.clock().instant();
        String command = held ? command("skip") : command("run", "--resume");
        monitor.send(version, AlertEvent.FAILURE, step, cause, command);
        boolean worked = journal().filter(RunJournal::mayHaveWorked).isPresent();
        tryToUpdate(state -> {
            noteProgress(state, worked);
            noteLateLoad(state);
            state.last = started.failed(end, step, cause, command, doubts);
            state.awaitsRecovery = true;
        });
    }

    /** A state that cannot be written must not hide how the run went. */
    private void tryToUpdate(Consumer<JobState> change) {
        try {
            store.update(change);
        } catch (MillraceException e) {
            onWarning.accept(e.getMessage());
        }
    }

    private Outcome watched(Supplier<Outcome> work) {
        CountDownLatch ended = new CountDownLatch(1);
        Thread watcher = new Thread(() -> watch(ended), "job-watcher");
        watcher.setDaemon(true);
        watcher.start();
        try {
            return work.get();
        } finally {
            ended.countDown();
            try {
                watcher.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean isStopRequested() {
        try {
            return store.read().stopRequested;
        } catch (MillraceException reportedWhenItIsWritten) {
            return false;
        }
    }

    /** Stores the step that the run is in, for the alert after a kill, and reports a slow run while it is going. */
    private void watch(CountDownLatch ended) {
        int minutes = version.job().expectedMinutes();
        Instant limit = minutes == 0 ? Instant.MAX : started.start().plus(Duration.ofMinutes(minutes));
        String stored = "";
        try {
            while (!ended.await(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                Instant now = jobs.clock().instant();
                String step = observer.latestStep();
                if (!step.equals(stored)) {
                    stored = step;
                    tryToUpdate(state -> {
                        state.last = started.inStep(now, step);
                        noteProgress(state, true);
                    });
                }
                if (isStopRequested()) {
                    Optional.ofNullable(run).ifPresent(PackageRun::shutDown);
                }
                if (now.isAfter(limit)) {
                    limit = Instant.MAX;
                    String cause = "The run has taken longer than the " + Wording.count(minutes, "minute")
                            + " that the job expects, and is still going.";
                    onWarning.accept(cause);
                    monitor.send(version, AlertEvent.SLOW, step, cause, "");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

package io.millrace.core.job;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunListener;
import io.millrace.core.history.JobReference;
import io.millrace.core.history.RunAttempt;
import io.millrace.core.job.alert.Alert;
import io.millrace.core.launch.RunOptions;
import io.millrace.core.model.AlertEvent;
import io.millrace.core.model.Project;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.plugin.PluginFolders;
import io.millrace.core.run.PackageRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Does one {@code jobs run}: decides whether the job is to run, finishes a failed run, and then does the new one. Only
 * one process runs a job at a time.
 */
public final class JobRunner {
    private static final long QUEUE_MILLIS = 500;

    /** What the caller asks for. */
    public enum Mode {
        /** Finishes a failed run or else starts one, even if the job is paused or not due. */
        NOW,
        /** As {@link #NOW}, but only if a scheduled time has passed that no run has served. */
        IF_DUE,
        /** As {@link #NOW}, but only if there is a failed run. */
        RESUME,
        /** Does a failed run again from its start. */
        AFRESH
    }

    private enum Refusal {
        NOT_DUE,
        BUSY,
        NOTHING_TO_FINISH
    }

    private final Jobs jobs;
    private final String name;
    private final Function<PluginFolders, PluginCatalog> plugins;
    private final RunListener listener;
    private final Consumer<String> onWarning;
    private final JobNotifier notifier;
    private final JobMonitor monitor;
    private final JobStore store;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile @Nullable PackageRun run;

    /** The outcome of one try to take the job: its lock and first execution, or else the reason against. */
    private static final class Claim {
        final List<Alert> alerts = new ArrayList<>();
        Refusal refusal = Refusal.NOT_DUE;

        @Nullable
        JobVersion version;

        @Nullable
        ProcessLock lock;

        @Nullable
        JobExecution execution;
    }

    public JobRunner(
            Jobs jobs,
            String name,
            Function<PluginFolders, PluginCatalog> plugins,
            RunListener listener,
            Consumer<String> onWarning) {
        this(jobs, name, plugins, listener, onWarning, new OutboxNotifier(jobs.home(), plugins, onWarning));
    }

    JobRunner(
            Jobs jobs,
            String name,
            Function<PluginFolders, PluginCatalog> plugins,
            RunListener listener,
            Consumer<String> onWarning,
            JobNotifier notifier) {
        this.jobs = jobs;
        this.name = name;
        this.plugins = plugins;
        this.listener = listener;
        this.onWarning = onWarning;
        this.notifier = notifier;
        this.monitor = new JobMonitor(jobs, name, notifier);
        this.store = jobs.store(name);
    }

    /** As {@link #run(Mode, RunOptions)}, resuming wherever the failed run stopped. */
    public Optional<Outcome> run(Mode mode) {
        return run(mode, RunOptions.resumeFrom(StepPath.PACKAGE));
    }

    /**
     * Returns how the last run ended, or empty if none was due. Throws {@link MillraceException} if a run cannot start;
     * the history then has that attempt too.
     *
     * @param resume how to continue a failed run
     */
    @SuppressWarnings("try")
    public Optional<Outcome> run(Mode mode, RunOptions resume) {
        Claim claim = claimOrReport(mode);
        JobVersion version = claim.version;
        try (ProcessLock lock = claim.lock) {
            if (version != null && claim.execution != null) {
                monitor.deliver(version, claim.alerts);
                return Optional.of(runClaimed(
                        version, claim.execution, mode, mode == Mode.AFRESH ? RunOptions.WHOLE_PACKAGE : resume));
            }
        }
        if (mode == Mode.IF_DUE) {
            return Optional.empty();
        }
        if (claim.refusal == Refusal.NOTHING_TO_FINISH) {
            throw new MillraceException("The job " + Wording.quote(name) + " has no failed run to finish.");
        }
        MillraceException busy =
                new MillraceException("The job " + Wording.quote(name) + " is already running. Wait for it to end.");
        attemptOf(version).failed(busy);
        throw busy;
    }

    /** A job that cannot even be read or locked, as on a full disk, has failed like any other. */
    private Claim claimOrReport(Mode mode) {
        try {
            jobs.require(name);
            Claim claim = claim(mode);
            return mode == Mode.IF_DUE && claim.refusal == Refusal.BUSY ? claimAfterWaiting(claim) : claim;
        } catch (MillraceException e) {
            Optional<JobVersion> version = anyVersion();
            RunAttempt attempt = attemptOf(version.orElse(null));
            attempt.failed(e);
            version.ifPresent(known -> monitor.send(
                    known, AlertEvent.FAILURE, "", attempt.explain(e), JobCommands.of(jobs.folder(), name, "run")));
            throw e;
        }
    }

    /** One scheduled call waits for the run before it, so that its time is not skipped. Further ones add nothing. */
    @SuppressWarnings("try")
    private Claim claimAfterWaiting(Claim busy) {
        Claim claim = busy;
        try (ProcessLock place = store.tryLockQueue().orElse(null)) {
            while (place != null
                    && claim.refusal == Refusal.BUSY
                    && !stopped.await(QUEUE_MILLIS, TimeUnit.MILLISECONDS)) {
                claim = claim(Mode.IF_DUE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return claim;
    }

    private Claim claim(Mode mode) {
        Claim claim = new Claim();
        try {
            store.update(state -> decide(mode, state, claim));
        } catch (RuntimeException e) {
            Optional.ofNullable(claim.lock).ifPresent(ProcessLock::close);
            throw e;
        }
        JobVersion version = claim.version;
        if (claim.execution == null && version != null) {
            claim.alerts.forEach(alert -> notifier.send(version, alert));
        }
        return claim;
    }

    private void decide(Mode mode, JobState state, Claim claim) {
        Instant now = jobs.clock().instant();
        JobVersion version = jobs.current(name);
        claim.version = version;
        claim.alerts.addAll(monitor.detect(version, state));
        if (mode == Mode.IF_DUE && state.served == null) {
            // The first call from a scheduler entry of the user's own is for the time that has just passed.
            state.served = now.minus(JobStatusReader.GRACE);
        }
        boolean due =
                state.served != null && state.dueBy(now, version.schedule()).isPresent();
        JobAttempt.Result last = state.last == null ? JobAttempt.Result.SUCCEEDED : state.last.result();
        boolean leftOver = !state.backlog.waiting.isEmpty() && last == JobAttempt.Result.SUCCEEDED;
        if (mode == Mode.IF_DUE && !due && (!leftOver || state.paused)) {
            return;
        }
        if (mode == Mode.RESUME && state.backlog.open().isEmpty() && last != JobAttempt.Result.RUNNING) {
            claim.refusal = Refusal.NOTHING_TO_FINISH;
            return;
        }
        claim.lock = store.tryLockRun().orElse(null);
        if (claim.lock == null) {
            claim.refusal = Refusal.BUSY;
            return;
        }
        if (due) {
            state.backlog.addScheduled(version.schedule(), Objects.requireNonNull(state.served), now);
            state.served = now;
        } else if (mode == Mode.NOW
                || (mode == Mode.AFRESH && state.backlog.open().isEmpty())) {
            state.backlog.addByHand(scheduleOf(version), now);
        }
        state.stopRequested = false;
        JobExecution execution = new JobExecution(jobs, version, monitor, onWarning);
        state.last = execution.started();
        claim.execution = execution;
    }

    /** A job with a wrong schedule still runs by hand. */
    private static Optional<Schedule> scheduleOf(JobVersion version) {
        try {
            return Optional.of(version.schedule());
        } catch (MillraceException reportedByTheRun) {
            return Optional.empty();
        }
    }

    /** Does the first run, and then those for the times that are still waiting. */
    private Outcome runClaimed(JobVersion version, JobExecution first, Mode mode, RunOptions options) {
        Outcome outcome = execute(version, first, options, mode == Mode.AFRESH);
        while (outcome == Outcome.SUCCESS && hasWaitingTimes()) {
            if (stopped.getCount() == 0 || store.read().stopRequested) {
                return Outcome.CANCELLED;
            }
            JobExecution next = new JobExecution(jobs, version, monitor, onWarning);
            store.update(state -> state.last = next.started());
            outcome = execute(version, next, RunOptions.WHOLE_PACKAGE, false);
        }
        if (outcome == Outcome.SUCCESS) {
            if (store.read().awaitsRecovery) {
                monitor.send(version, AlertEvent.RECOVERY, "", "", "");
                store.update(state -> state.awaitsRecovery = false);
            }
            notifier.heartbeat(version);
        }
        return outcome;
    }

    /** If the last success could not be stored, neither could the time that it served. */
    private boolean hasWaitingTimes() {
        JobState state = store.read();
        return !state.backlog.waiting.isEmpty() && state.last != null && !state.last.isRunning();
    }

    /** Running a job is consent to run its project's plugins, as running a package is. */
    private Outcome execute(JobVersion version, JobExecution execution, RunOptions options, boolean afresh) {
        return execution.execute(
                options,
                afresh,
                () -> plugins.apply(jobs.home().foldersToRun(version.definitions())),
                listener,
                ready -> {
                    run = ready;
                    if (stopped.getCount() == 0) {
                        ready.shutDown();
                    }
                });
    }

    /** Returns whichever definition of the job can still be read, for its alert rules. */
    private Optional<JobVersion> anyVersion() {
        for (Function<String, JobVersion> source :
                List.<Function<String, JobVersion>>of(jobs::current, jobs::working)) {
            try {
                return Optional.of(source.apply(name));
            } catch (MillraceException unreadable) {
                // The failure that is being reported says why.
            }
        }
        return Optional.empty();
    }

    private RunAttempt attemptOf(@Nullable JobVersion version) {
        return version == null
                ? new RunAttempt(jobs.home(), jobs.folder().resolve(Project.FILE_NAME), onWarning)
                        .ofJob(new JobReference(jobs.folder(), name, 0))
                : version.newAttempt(jobs.home(), onWarning);
    }

    /** Returns whether the last run failed with a commit in doubt. */
    public boolean isInDoubt() {
        PackageRun last = run;
        return last != null && !last.doubts().isEmpty();
    }

    /** Stops the run as {@link PackageRun#shutDown} does, and starts no other. May be called on any thread. */
    public void shutDown() {
        stopped.countDown();
        Optional.ofNullable(run).ifPresent(PackageRun::shutDown);
    }

    /** As {@link #shutDown}, without waiting for the package's handlers. */
    public void stop() {
        stopped.countDown();
        Optional.ofNullable(run).ifPresent(PackageRun::stop);
    }
}

package io.millrace.core.job;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.RunJournal;
import io.millrace.core.checkpoint.state.Digests;
import io.millrace.core.configure.PackageTimeZone;
import io.millrace.core.launch.RunOptions;
import io.millrace.core.model.CatchUp;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.variable.ParameterValues;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a job's open times one run is for, gives the run the clock of that time, and takes the time off the
 * backlog once the run has begun.
 */
final class RunPlan {
    /** A run that is no later than this keeps the true time. */
    private static final Duration ON_TIME = Duration.ofMinutes(1);

    private final InstantSource now;
    private final DateUse use;
    private final String request;
    private final Backlog.DueRun due;
    private final RunOptions options;
    private final @Nullable UnfinishedRun earlier;
    private final Instant start = Instant.now();
    private final Instant earlierEnd;
    private volatile Duration delay = Duration.ZERO;

    /** Throws a {@link MillraceException} if the run could repeat work or leave a time out. */
    RunPlan(
            JobVersion version,
            PackageDefinition definition,
            DateUse use,
            Backlog backlog,
            RunOptions asked,
            boolean afresh,
            InstantSource now) {
        this.now = now;
        this.use = use;
        this.request = requestOf(version, definition);
        UnfinishedRun unfinished = !asked.continues() ? null : backlog.unfinished;
        Optional<RunJournal> journal =
                Optional.ofNullable(unfinished).flatMap(run -> run.journal().findLatest());
        boolean worked =
                unfinished != null && journal.map(RunJournal::mayHaveWorked).orElse(unfinished.worked());
        if (unfinished != null && worked && asked.from().isPackage()) {
            requireResumable(journal.isPresent(), unfinished.request().equals(request));
        }
        this.earlier = unfinished;
        this.earlierEnd = journal.map(RunJournal::lastWritten).orElse(Instant.MIN);
        this.options = backlog.skipped ? RunOptions.WHOLE_PACKAGE : asked;
        this.due = backlog.next(use, worked, afresh, PackageTimeZone.of(version.project()), now.instant());
        setClock(due.time());
    }

    private static void requireResumable(boolean hasJournal, boolean isSameRequest) {
        String advice = " Choose the task to go on from, with --from TASK. " + JobExecution.AFRESH_FOR_A_JOB;
        if (!hasJournal) {
            throw new MillraceException("The failed run cannot be resumed, because its checkpoint is gone." + advice);
        }
        if (!isSameRequest) {
            throw new MillraceException("The failed run cannot be resumed, because the job now has another package,"
                    + " environment or parameter value. Finish it with the job as it was, or else:" + advice);
        }
    }

    /** Leaves out sensitive parameters, as a checkpoint does. */
    private static String requestOf(JobVersion version, PackageDefinition definition) {
        Map<String, String> given = new TreeMap<>(version.typedParameters());
        for (ParameterValues.DeclaredParameter declared : ParameterValues.of(definition)) {
            if (declared.parameter().sensitive()) {
                given.remove(declared.parameter().name());
                given.remove(declared.fullName());
            }
        }
        return Digests.of(version.packageFile() + "\n" + version.job().environment() + "\n" + given);
    }

    private void setClock(Instant time) {
        Duration late = Duration.between(time, now.instant());
        delay = use.catchUp() == CatchUp.ONCE || late.compareTo(ON_TIME) < 0 ? Duration.ZERO : late;
    }

    RunOptions options() {
        return options;
    }

    boolean runsEach() {
        return use.catchUp() == CatchUp.EACH;
    }

    /** Returns the time that the package sees. */
    Instant clock() {
        return now.instant().minus(delay);
    }

    /** Returns the time that the run is for, if its clock is set back to that. */
    Optional<Instant> lateFor() {
        return delay.isZero() ? Optional.empty() : Optional.of(due.time());
    }

    /** Returns whether a file's time lies within this run, or within the failed run that it finishes. */
    boolean isDuringRun(Instant modified) {
        return modified.isAfter(start)
                || (earlier != null && modified.isAfter(earlier.journal().started()) && !modified.isAfter(earlierEnd));
    }

    /** Lets the clock of a resumed run go on from where it stopped. Call it before any task runs. */
    void continueClock() {
        setClock(earlier == null ? now.instant() : earlier.reached());
    }

    /** Notes that the run has begun. Without a journal, it cannot be resumed, and its times go on waiting. */
    void begin(Backlog backlog, Optional<RunJournal> journal, boolean resumed) {
        Instant time = !resumed ? due.time() : earlier == null ? clock() : earlier.time();
        journal.ifPresent(kept -> {
            backlog.unfinished = new UnfinishedRun(time, clock(), kept, request, true);
            backlog.skipped = false;
            serve(backlog, resumed);
        });
    }

    /** Notes that the run has succeeded. */
    void finish(Backlog backlog, boolean resumed) {
        backlog.unfinished = null;
        serve(backlog, resumed);
    }

    private void serve(Backlog backlog, boolean resumed) {
        if (!resumed) {
            backlog.waiting.removeAll(due.serves());
        }
    }
}

package io.millrace.core.job;

import io.millrace.api.MillraceException;
import io.millrace.core.history.RunFilter;
import io.millrace.core.history.RunHistory;
import io.millrace.core.history.RunStatus;
import io.millrace.core.history.RunSummary;
import io.millrace.core.model.StoredPaths;
import io.millrace.core.secret.Secrets;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Notices when {@code millrace run} or the designer has done a failed job's work, so that the job does not repeat it. */
record OutsideRuns(Jobs jobs, JobVersion version) {
    private static final int RUNS_TO_SEARCH = 200;

    /** Marks the job's failed run as succeeded if such a run has finished it, and returns whether one has. */
    boolean settle(JobState state) {
        JobAttempt last = state.last;
        if (last == null
                || last.result() != JobAttempt.Result.FAILED
                || state.backlog.open().isEmpty()) {
            return false;
        }
        Instant ended = endOfSuccess(state.backlog).orElse(null);
        if (ended == null) {
            return false;
        }
        state.backlog.settle(Collections.min(List.of(ended, jobs.clock().instant())));
        state.last = last.succeeded(last.end());
        return true;
    }

    /** A checkpoint that is gone shows that the parameters were the same, but it may also have been deleted. */
    private Optional<Instant> endOfSuccess(Backlog backlog) {
        UnfinishedRun unfinished = backlog.unfinished;
        try {
            if (unfinished != null && unfinished.journal().findLatest().isPresent()) {
                return Optional.empty();
            }
            RunHistory history = new RunHistory(jobs.home());
            List<RunSummary> own =
                    history.list(RunFilter.ofJob(jobs.folder(), version.job().name(), 1));
            Instant since = own.isEmpty() ? Instant.MAX : own.get(0).started();
            return history.list(RunFilter.latest(RunFilter.ofFile(version.packageFile()), RUNS_TO_SEARCH)).stream()
                    .filter(run ->
                            run.status() == RunStatus.SUCCEEDED && run.only().isEmpty())
                    .filter(run -> run.environment().equals(version.job().environment()))
                    .filter(run -> run.started().plus(run.duration()).isAfter(since))
                    .filter(run -> unfinished != null || (run.job().isEmpty() && hasSameParameters(run)))
                    .map(run -> run.started().plus(run.duration()))
                    .max(Comparator.naturalOrder());
        } catch (MillraceException unreadable) {
            // The job then stays failed, and a run whose checkpoint is gone is refused.
            return Optional.empty();
        }
    }

    private boolean hasSameParameters(RunSummary run) {
        Map<String, String> theirs = new HashMap<>();
        run.parameters().forEach((name, value) -> theirs.put(plainName(name), value));
        theirs.values().removeIf(OutsideRuns::isSecret);
        for (Map.Entry<String, String> own : version.typedParameters().entrySet()) {
            String value = theirs.remove(plainName(own.getKey()));
            if (!isSecret(own.getValue())
                    && !own.getValue().equals(value)
                    && !StoredPaths.resolve(own.getValue(), jobs.folder())
                            .toString()
                            .equals(value)) {
                return false;
            }
        }
        return theirs.isEmpty();
    }

    private static boolean isSecret(String value) {
        return value.equals(Secrets.MASK) || Secrets.isReference(value);
    }

    private static String plainName(String name) {
        return name.substring(name.lastIndexOf(':') + 1);
    }
}

package io.millrace.core.run;

import io.millrace.api.Cancellation;
import io.millrace.api.connection.CommitOutcome;
import io.millrace.core.commit.AttemptOutcome;
import io.millrace.core.commit.CommitEvidence;
import io.millrace.core.commit.CommitLog;
import io.millrace.core.commit.CommittingStep;
import io.millrace.core.commit.StepCommit;
import io.millrace.core.commit.UnresolvedCommit;
import io.millrace.core.connection.CommitOutcomeQuery;
import io.millrace.core.staging.FileLockOwner;
import java.time.Duration;
import java.util.Optional;

/** Owns the {@link StepCommit} of one step attempt, and gives it the step's stop signal, options and connections. */
final class AttemptCommit implements CommittingStep {
    private final StepAttempt attempt;
    private final StepRun run;
    private final CommitLog log;
    private final StepCommit protocol;
    private boolean ended;
    private Optional<UnresolvedCommit> unresolvedCommit = Optional.empty();

    /** With {@code hasVariables}, the variables still hold the writes of an earlier attempt. */
    AttemptCommit(StepAttempt attempt, boolean hasVariables) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.log = run.checkpoint().commitLog(run, hasVariables);
        this.protocol = new StepCommit(log, this);
    }

    StepCommit protocol() {
        return protocol;
    }

    boolean hasRecordedIntent() {
        return log.state().isPresent();
    }

    /** Ends the commit. Later calls do nothing. */
    synchronized void end(AttemptOutcome ending) {
        if (!ended) {
            ended = true;
            unresolvedCommit = protocol.end(ending);
        }
    }

    synchronized Optional<UnresolvedCommit> unresolvedCommit() {
        return unresolvedCommit;
    }

    @Override
    public Cancellation stop() {
        return attempt.stop();
    }

    @Override
    public FileLockOwner lockOwner() {
        return new StepLockOwner(attempt);
    }

    @Override
    public boolean isSafeToRepeat() {
        return attempt.options().safeToRepeat();
    }

    @Override
    public boolean dependsOnTransaction() {
        return attempt.dependsOnTransaction();
    }

    @Override
    public String fingerprint() {
        return run.checkpoint().fingerprint();
    }

    @Override
    public CommitOutcome outcomeOf(CommitEvidence.InDatabase evidence, Duration timeout) {
        return CommitOutcomeQuery.ask(evidence, run.frame().running().open(), run.scope(), timeout);
    }
}

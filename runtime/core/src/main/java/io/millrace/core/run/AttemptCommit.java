package io.millrace.core.run;

import io.millrace.api.Cancellation;
import io.millrace.api.connection.CommitOutcome;
import io.millrace.core.commit.CommitLog;
import io.millrace.core.commit.CommittingStep;
import io.millrace.core.commit.Evidence;
import io.millrace.core.commit.OpenQuestion;
import io.millrace.core.commit.StepCommit;
import io.millrace.core.commit.TryEnding;
import io.millrace.core.lending.DatabaseEvidence;
import io.millrace.core.staging.LockOwner;
import java.time.Duration;
import java.util.Optional;

/** Joins the commit protocol to one try of a step. */
final class AttemptCommit implements CommittingStep {
    private final Attempt attempt;
    private final StepRun run;
    private final CommitLog log;
    private final StepCommit protocol;
    private boolean ended;
    private Optional<OpenQuestion> question = Optional.empty();

    /** Takes whether the variables still have what an earlier try did to them. */
    AttemptCommit(Attempt attempt, boolean hasVariables) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.log = run.checkpoint().commitLog(run::whileLocked, hasVariables);
        this.protocol = new StepCommit(log, this);
    }

    StepCommit protocol() {
        return protocol;
    }

    boolean hasEarlier() {
        return log.state().isPresent();
    }

    /** Only the first call counts. */
    synchronized void end(TryEnding ending) {
        if (!ended) {
            ended = true;
            question = protocol.end(ending);
        }
    }

    synchronized Optional<OpenQuestion> question() {
        return question;
    }

    @Override
    public Cancellation stop() {
        return attempt.stop();
    }

    @Override
    public LockOwner lockOwner() {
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
    public CommitOutcome outcomeOf(Evidence.InDatabase evidence, Duration patience) {
        return DatabaseEvidence.ask(evidence, run.frame().running().open(), run.scope(), patience);
    }
}

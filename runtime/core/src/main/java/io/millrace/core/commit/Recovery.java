package io.millrace.core.commit;

import io.millrace.api.connection.CommitOutcome;
import io.millrace.core.staging.FilePlan;
import io.millrace.core.staging.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Settles the commit that an earlier try of a step has left. */
final class Recovery {
    private final CommitLog log;
    private final Staging locks;
    private final Function<Evidence.InDatabase, CommitOutcome> databases;
    private final boolean safeToRepeat;
    private CommitState state;
    private Optional<FilePlan.Progress> firstFiles = Optional.empty();

    /** A part as it is recorded anew, and what is left to do of it. */
    record FilesLeft(CommitPart part, FilePlan rest) {}

    Recovery(
            CommitLog log,
            CommitState state,
            Staging locks,
            Function<Evidence.InDatabase, CommitOutcome> databases,
            boolean safeToRepeat) {
        this.log = log;
        this.state = state;
        this.locks = locks;
        this.databases = databases;
        this.safeToRepeat = safeToRepeat;
    }

    /** Returns the state with all that the evidence shows. It is still open if a part is unknown, or its files are half changed. */
    CommitState settle() {
        // After a power cut, later parts may have been made though their start is not recorded. Those without evidence
        // wait for that.
        for (boolean begun = true; state.open(); begun = false) {
            CommitPart part = state.rest().get(0);
            CommitOutcome outcome = begun || part.evidence().exists() ? outcomeOf(part) : CommitOutcome.NOT_COMMITTED;
            if (outcome == CommitOutcome.UNKNOWN) {
                break;
            }
            boolean made = outcome == CommitOutcome.COMMITTED;
            state = state.at(state.committed() + (made ? 1 : 0), made);
            log.update(state, false);
        }
        return state;
    }

    private CommitOutcome outcomeOf(CommitPart part) {
        if (part.evidence() instanceof Evidence.InDatabase database && database.exists()) {
            return databases.apply(database);
        }
        Optional<FilePlan.Progress> progress = part.files().flatMap(plan -> plan.progress(locks));
        if (progress.isEmpty()) {
            return CommitOutcome.UNKNOWN;
        }
        if (!progress.get().begun()) {
            return CommitOutcome.NOT_COMMITTED;
        }
        if (progress.get().rest().filter(rest -> rest.actions().isEmpty()).isPresent()) {
            return CommitOutcome.COMMITTED;
        }
        firstFiles = progress;
        return CommitOutcome.UNKNOWN;
    }

    /**
     * Returns the parts that finish the commit, if only files are left and their staged content is still good. Running the step again
     * would not do, since its source may no longer give the same rows.
     */
    Optional<List<FilesLeft>> filesLeft() {
        if (state.isComplete() || (state.open() ? firstFiles.isEmpty() : state.isVoid())) {
            return Optional.empty();
        }
        List<FilesLeft> left = new ArrayList<>();
        for (CommitPart part : state.rest()) {
            Optional<FilePlan.Progress> progress =
                    left.isEmpty() && state.open() ? firstFiles : part.files().flatMap(plan -> plan.progress(locks));
            Optional<FilePlan> rest = progress.flatMap(FilePlan.Progress::rest);
            if (rest.isEmpty()) {
                return Optional.empty();
            }
            // What has been made stays in the record, or after another crash the plan would look as if it had not
            // begun.
            left.add(new FilesLeft(
                    progress.get().begun() ? part : part.withEvidence(new Evidence.OnDisk(rest.get())), rest.get()));
        }
        return Optional.of(left);
    }

    /** Returns whether the step can run again, leaving out what it has committed. */
    boolean canRunAgain() {
        return safeToRepeat
                || ((!state.open() || state.rest().get(0).repeatable())
                        && state.done().stream()
                                .allMatch(part ->
                                        part.repeatable() || !part.components().isEmpty()));
    }
}

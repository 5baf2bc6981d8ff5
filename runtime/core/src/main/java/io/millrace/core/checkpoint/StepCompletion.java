package io.millrace.core.checkpoint;

import io.millrace.core.checkpoint.state.CheckpointState;
import io.millrace.core.checkpoint.state.JournalEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes the journal entries that mark a step or a loop pass as finished. */
final class StepCompletion {
    private StepCompletion() {}

    static void recordPass(StepCheckpoint pass, List<String> loop, long number) {
        pass.checkpoint()
                .add(new JournalEntry.PassesFinished(
                        loop,
                        number,
                        number,
                        pass.variables().changes().outside(pass.key().size())));
    }

    static void recordStep(StepCheckpoint step, boolean handlersDue, boolean failed) {
        Checkpoint checkpoint = step.checkpoint();
        Optional<JournalEntry.CommitStarted> intended = checkpoint.query(CheckpointState::startedCommit, step.key());
        boolean committed = intended.isPresent()
                ? intended.get().state().committedParts().stream().anyMatch(part -> !part.repeatable())
                : checkpoint
                        .query(CheckpointState::finished, step.key())
                        .filter(JournalEntry.StepFinished::committed)
                        .isPresent();
        // A commit has already recorded the inputs, before its own changes to them.
        List<JournalEntry> entries = new ArrayList<>(
                intended.isPresent() || failed ? List.of() : step.inputs().entries());
        entries.add(new JournalEntry.StepFinished(
                step.key(), step.variables().changes(), handlersDue, committed && !step.inFailureBranch(), failed));
        step.inputs().clear();
        // Buffering a step that has only computed lets a quick loop make just one write per pass.
        checkpoint.add(entries, step.passDepth() > 0 && !step.hasOutputs() && !committed);
    }
}

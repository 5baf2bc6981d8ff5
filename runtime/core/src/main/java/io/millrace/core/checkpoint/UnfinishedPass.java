package io.millrace.core.checkpoint;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Keeps a pass that goes on after a failure from working on what other passes have left in a shared staging table or work file.
 *
 * @param sideEffect the last that is not made again
 * @param sinceMillis when the pass went on
 */
record UnfinishedPass(Entry.SideEffect sideEffect, long sinceMillis) {
    /** Starts a pass over if that makes up for what it has lost, or throws {@link MillraceException} if nothing can. */
    static Optional<UnfinishedPass> goOn(Checkpoint checkpoint, List<String> key, boolean inTransaction) {
        // In a transaction, the steps that replace something run again by themselves.
        Optional<Entry.Replaced> lost =
                inTransaction ? Optional.empty() : checkpoint.ask(progress -> progress.lostWithin(key));
        if (lost.isPresent()) {
            if (checkpoint.ask(progress -> progress.hasCommitted(key))) {
                throw refusal(
                        "the file or table that " + Wording.quote(lost.get().task()) + " made for it",
                        lost.get().task());
            }
            checkpoint.add(new Entry.Forgotten(key));
        }
        return checkpoint
                .ask(progress -> progress.lastSideEffectWithin(key))
                .map(last -> new UnfinishedPass(last, System.currentTimeMillis()));
    }

    /** Throws if a program or script of a later pass has written a file that this one is about to read. */
    void requireOwn(Path file, Checkpoint checkpoint) {
        long changed = InputFiles.changeMillis(file);
        if (changed > sideEffect.endMillis()
                && changed < sinceMillis
                && checkpoint.ofRun().ask(progress -> progress.files().changedUnseen(file))) {
            throw refusal(file + " since " + Wording.quote(sideEffect.task()) + " ran for it", sideEffect.task());
        }
    }

    private static MillraceException refusal(String what, String task) {
        return new MillraceException("This pass cannot go on, because another has replaced " + what
                + ". Resume with --from " + Wording.quote(task)
                + " to do that and the rest again, or from a later task if that is no longer needed.");
    }
}

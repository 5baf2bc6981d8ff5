package io.millrace.core.checkpoint;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A pass that goes on after it has changed files, while other passes may have written to the same places.
 *
 * @param sinceMillis when it went on
 */
record UnfinishedPass(Checkpoint checkpoint, List<String> key, Entry.Worked lastWork, long sinceMillis) {
    static Optional<UnfinishedPass> of(Checkpoint checkpoint, List<String> key) {
        return checkpoint
                .ask(progress -> progress.lastWorkWithin(key))
                .map(last -> new UnfinishedPass(checkpoint, key, last, System.currentTimeMillis()));
    }

    /** Returns a file that the run has made while this pass waited. The finding holds for later tries too. */
    Optional<Path> firstForeign(List<Path> files) {
        Optional<Path> foreign = files.stream().filter(this::isForeign).findFirst();
        foreign.ifPresent(file -> checkpoint.add(new Entry.Worked(key, lastWork.task(), lastWork.endMillis())));
        return foreign;
    }

    private boolean isForeign(Path file) {
        long changed = InputFiles.changeMillis(file);
        return changed > lastWork.endMillis()
                && checkpoint.ask(progress -> {
                    boolean hasWorkedAgain = !progress.lastWorkWithin(key).equals(Optional.of(lastWork));
                    return changed < sinceMillis - (hasWorkedAgain ? FileLedger.CLOCK_LAG_MILLIS : 0)
                            && progress.files().wasMade(file)
                            && progress.outputs().within(key).stream()
                                    .noneMatch(own ->
                                            own.target().equals(file.toString()) && !own.is(Entry.Output.Mark.LOST));
                });
    }
}

package io.millrace.core.checkpoint;

import io.millrace.api.FileSet;
import io.millrace.core.checkpoint.state.FileFingerprints;
import io.millrace.core.checkpoint.state.JournalEntry;
import io.millrace.core.model.StepPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Collects fingerprints of the files that one step execution reads. They enter the checkpoint when the step commits or
 * finishes, so that a resume can tell whether its input has changed. Thread-safe.
 */
public final class StepInputs {
    private final StepCheckpoint step;
    private List<JournalEntry> entries = List.of();
    private volatile boolean readsItself;

    StepInputs(StepCheckpoint step) {
        this.step = step;
    }

    /** Fingerprints the files that this attempt is about to read. */
    public void willRead(List<FileSet> files) {
        List<JournalEntry> described =
                files.isEmpty() || step.isInHandler() || !step.checkpoint().isStored()
                        ? List.of()
                        : FileFingerprints.describe(files, step.execution().task(), true);
        step.outputs().willRead(files);
        synchronized (this) {
            entries = described;
            readsItself = true;
        }
    }

    /**
     * Records the files that a skipped task would read if it ran now.
     *
     * @param inner the task's path, relative to this step
     */
    public void wouldRead(List<StepPath.Segment> inner, List<FileSet> files) {
        String task = step.execution().task()
                + inner.stream().map(segment -> "/" + segment).collect(Collectors.joining());
        step.checkpoint().runCheckpoint().recordSkippedInputs(FileFingerprints.pathsOf(files), task);
    }

    /** Records what the step has seen of inputs that are not local files. */
    public void putNotes(Map<String, String> notes) {
        step.checkpoint().runCheckpoint().add(new JournalEntry.Notes(Map.copyOf(notes)));
    }

    public Optional<String> note(String key) {
        return step.checkpoint()
                .runCheckpoint()
                .query(progress -> progress.files().note(key));
    }

    synchronized void addAll(List<JournalEntry> more) {
        if (!more.isEmpty()) {
            if (!(entries instanceof ArrayList)) {
                entries = new ArrayList<>(entries);
            }
            entries.addAll(more);
        }
    }

    /** Returns the journal entries. For a transaction, they omit the files that it wrote after reading them. */
    List<JournalEntry> entries() {
        List<JournalEntry> all;
        synchronized (this) {
            all = List.copyOf(entries);
        }
        if (!step.ownsTransaction()) {
            return all;
        }
        return step.checkpoint()
                .runCheckpoint()
                .query(progress -> all.stream()
                        .filter(entry -> !(entry instanceof JournalEntry.FileRead read)
                                || progress.files().isUncommitted(read))
                        .toList());
    }

    /** Removes a file that the step has gone on to write. */
    synchronized void remove(Path written) {
        entries = entries.stream()
                .filter(entry -> !(entry instanceof JournalEntry.FileRead read
                        && read.file().equals(written.toString())))
                .toList();
    }

    synchronized void clear() {
        entries = List.of();
    }

    /** Hands the inputs of a step inside a transaction to the enclosing step, to be recorded with the commit. */
    void propagateTo(StepInputs outer) {
        List<JournalEntry> all = entries();
        outer.addAll(all);
        if (readsItself) {
            for (JournalEntry entry : all) {
                if (entry instanceof JournalEntry.FileRead read) {
                    step.checkpoint().runCheckpoint().addUncommitted(read);
                }
            }
        }
    }
}

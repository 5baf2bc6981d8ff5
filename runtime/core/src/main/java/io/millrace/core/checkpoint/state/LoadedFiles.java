package io.millrace.core.checkpoint.state;

import io.millrace.core.checkpoint.state.JournalEntry.FileRead;
import io.millrace.core.commit.CommitEvidence;
import io.millrace.core.commit.CommitPart;
import io.millrace.core.staging.FileAppend;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Follows a run's journal entries to find out whether this attempt has put the content of a file into unrepeatable
 * work, such as an append. Another run would duplicate that work, unless the file was delivered and is gone.
 */
public final class LoadedFiles {
    private final CheckpointState progress;
    private final Set<String> onlyRead = new HashSet<>();
    private final Set<String> loaded = new HashSet<>();

    /** The files that the run wrote before it read them. Another run would write them again, as by a download. */
    private final Set<String> own = new HashSet<>();

    public LoadedFiles(CheckpointState progress) {
        this.progress = progress;
        progress.files().reads().forEach(read -> add(read, onlyRead));
    }

    public void apply(JournalEntry entry) {
        if (entry instanceof FileRead read) {
            add(read, onlyRead);
        } else if (entry instanceof JournalEntry.FileRemoved gone && !own.contains(gone.file())) {
            onlyRead.remove(gone.file());
            loaded.remove(gone.file());
        } else if (entry instanceof JournalEntry.CommitStarted commit) {
            applyCommit(commit);
        }
    }

    private void add(FileRead read, Set<String> files) {
        // A SQL file is a definition, not data.
        if (!read.file().toLowerCase(Locale.ROOT).endsWith(".sql")) {
            files.add(read.file());
            if (progress.files().wasWrittenByRun(Path.of(read.file()))) {
                own.add(read.file());
            }
        }
    }

    private void applyCommit(JournalEntry.CommitStarted commit) {
        List<CommitPart> parts = commit.state().intent().parts().stream()
                .filter(LoadedFiles::duplicates)
                .toList();
        if (parts.isEmpty()) {
            return;
        }
        for (JournalEntry input : commit.inputs()) {
            if (input instanceof FileRead read) {
                add(read, loaded);
            }
        }
        // What earlier steps read may get here through a staging table.
        if (parts.stream().anyMatch(part -> part.evidence() instanceof CommitEvidence.InDatabase)) {
            loaded.addAll(onlyRead);
            onlyRead.clear();
        }
    }

    /** A task's copy or move is not marked as repeatable, but leaves the same content when another run does it. */
    private static boolean duplicates(CommitPart part) {
        return !part.repeatable()
                && (!part.components().isEmpty()
                        || part.files()
                                .map(plan -> plan.actions().stream().anyMatch(FileAppend.class::isInstance))
                                .orElse(true));
    }

    public boolean any() {
        return !loaded.isEmpty();
    }
}

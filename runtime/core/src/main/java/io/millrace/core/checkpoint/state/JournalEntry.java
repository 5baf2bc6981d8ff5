package io.millrace.core.checkpoint.state;

import io.millrace.api.FileSet;
import io.millrace.api.task.Enumerator;
import io.millrace.core.commit.CommitState;
import io.millrace.core.staging.StagedPath;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One line of a checkpoint's journal. An entry's {@code key} identifies one execution of a step, as a path of task
 * names, pass numbers and called package files.
 */
public sealed interface JournalEntry {
    /** A step is about to give staged content a unique name. */
    record ContentStaged(StagedPath staged) implements JournalEntry {}

    /** A package has started, and these are its {@code System} variables. */
    record ScopeStarted(List<String> key, VariableChanges changes) implements JournalEntry {}

    /**
     * A step has done its work; if handlers are due, its OnPostExecute has not yet succeeded.
     *
     * @param committed whether repeating that work would duplicate it
     * @param failed whether it failed, and a data flow took over from it
     */
    record StepFinished(
            List<String> key, VariableChanges changes, boolean handlersDue, boolean committed, boolean failed)
            implements JournalEntry {}

    /** A Foreach has listed its passes. The folder is that of its files, or "" if the passes are not files. */
    record LoopListed(List<String> key, List<Enumerator.Pass> passes, String folder) implements JournalEntry {}

    /**
     * A step is about to commit.
     *
     * @param changes its writes to variables so far
     * @param inputs the files that it has read, which count as used once a part is committed
     */
    record CommitStarted(
            List<String> key,
            ExecutionName execution,
            CommitState state,
            VariableChanges changes,
            List<JournalEntry> inputs)
            implements JournalEntry {}

    /** The step's latest commit has completed {@code count} parts. If it is {@code open}, the next may be done too. */
    record CommitAdvanced(List<String> key, int count, boolean open) implements JournalEntry {}

    /** An entry about files, which has no step key. */
    sealed interface FileEntry extends JournalEntry {}

    /** Finished work has read a file, whose content has this digest. */
    record FileRead(String file, String digest, String task) implements FileEntry {}

    /** Finished work has listed a file set, which then held these names. */
    record FolderScanned(FileSet files, Set<String> names, String task) implements FileEntry {}

    /** The run has written a file or folder. */
    record FileWritten(String file, long timeMillis) implements FileEntry {}

    /**
     * The run has moved a file or folder away, or deleted it.
     *
     * @param afterFailure whether a failure branch or handler did it, so that the work on the file is still unfinished
     * @param reader the finished task that had read it, or ""
     */
    record FileRemoved(String file, boolean afterFailure, String reader) implements FileEntry {}

    /** A loop has picked up a file with the name of one that the run had removed. */
    record FileReturned(String file) implements FileEntry {}

    /** What a task has noted for later ones, such as the files that it found on a server. */
    record Notes(Map<String, String> byKey) implements FileEntry {}

    /** In this period, a program, script or other side effect of the run may have written any file. */
    record SideEffectPeriod(long fromMillis, long toMillis) implements FileEntry {}

    /** A step in a loop has ended an attempt that changes files. */
    record FileWorkEnded(List<String> key, String task, long endMillis) implements JournalEntry {}

    /**
     * A step writes a file or table.
     *
     * @param scope the length of the key prefix that identifies the enclosing pass
     * @param digest inside a transaction, the digest of the written file; otherwise ""
     */
    record OutputWritten(List<String> key, int scope, String task, String target, String digest, Set<Flag> flags)
            implements JournalEntry {
        public enum Flag {
            /** A later step has committed unrepeatable work, and may have used this output. */
            USED,
            /** Another pass, or a step that ran after a failure, has replaced or removed this output. */
            LOST,
            /** This output was written again after a rollback, with different content. */
            CHANGED
        }

        OutputWritten with(Flag flag) {
            Set<Flag> more = EnumSet.of(flag);
            more.addAll(flags);
            return new OutputWritten(key, scope, task, target, digest, more);
        }

        public boolean is(Flag flag) {
            return flags.contains(flag);
        }
    }

    /** A step replaces or removes the whole content of a file, folder or table. */
    record OutputCleared(List<String> key, String target, boolean afterFailure) implements JournalEntry {}

    /** The digests of a package's variable and connection definitions, keyed by where they are declared. */
    record DefinitionDigests(String file, Map<String, String> digests) implements JournalEntry {}

    /**
     * The names of one step execution in messages and on the command line.
     *
     * @param task its path, through called packages
     * @param inPass the same with the number of each loop's pass
     * @param passes the labels of those passes
     */
    record ExecutionName(String task, String inPass, String passes) {}

    /** These passes of a loop have all succeeded. */
    record PassesFinished(List<String> key, long first, long last, VariableChanges changes) implements JournalEntry {}

    /** A step is to run again from its start. */
    record StepReset(List<String> key) implements JournalEntry {}

    /** The digest of a step's settings when it first finished. */
    record StepDigest(StepLocation location, String digest) implements JournalEntry {}

    /**
     * Locates a step's definition.
     *
     * @param file the file of a called package, or "" for the top-level package
     * @param task its path, or "" for the package
     */
    record StepLocation(String file, String task) {
        // A record's generated methods are linked on first use, which would delay every start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof StepLocation location && file.equals(location.file) && task.equals(location.task);
        }

        @Override
        public int hashCode() {
            return 31 * file.hashCode() + task.hashCode();
        }
    }
}

package io.millrace.core.checkpoint;

import io.millrace.api.FileSet;
import io.millrace.api.task.Enumerator;
import io.millrace.core.commit.CommitState;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One line of a checkpoint. A key leads to one execution of a step, by task names, pass numbers and called files. */
sealed interface Entry {
    /** A package has started, and these are its {@code System} variables. */
    record Began(List<String> key, Changes changes) implements Entry {}

    /**
     * A step has done its work; if handlers are due, its OnPostExecute has not yet succeeded.
     *
     * @param committed whether that work could not be done a second time
     * @param failed whether it failed, and a data flow took over from it
     */
    record Finished(List<String> key, Changes changes, boolean handlersDue, boolean committed, boolean failed)
            implements Entry {}

    /** A Foreach has listed its passes; if they are files, in this folder. Otherwise the folder is "". */
    record Listed(List<String> key, List<Enumerator.Pass> passes, String folder) implements Entry {}

    /**
     * A step is about to commit.
     *
     * @param changes what it has done to variables so far
     * @param inputs the files that it has read, which count as used once a part is committed
     */
    record Intended(List<String> key, Execution execution, CommitState state, Changes changes, List<Entry> inputs)
            implements Entry {}

    /** The step's last intent has come so far. */
    record Committed(List<String> key, int count, boolean open) implements Entry {}

    /** An entry that belongs to no step. */
    sealed interface OfFiles extends Entry {}

    /** Finished work has read a file, whose content has this digest. */
    record Read(String file, String digest, String task) implements OfFiles {}

    /** Finished work has taken the files of a set, which then had these names. */
    record Scanned(FileSet files, Set<String> names, String task) implements OfFiles {}

    /** The run has written a file or folder. */
    record Wrote(String file, long timeMillis) implements OfFiles {}

    /**
     * The run has moved a file or folder away, or deleted it.
     *
     * @param afterFailure whether that answered a failure, so that the work on it is still unfinished
     * @param reader the finished task that had read it, or ""
     */
    record Removed(String file, boolean afterFailure, String reader) implements OfFiles {}

    /** A loop has taken a file under a name that the run had removed. */
    record Returned(String file) implements OfFiles {}

    /** In this time, a program, script or other side effect of the run may have written any file. */
    record Unseen(long fromMillis, long toMillis) implements OfFiles {}

    /** A step in a loop has ended work that changes files. */
    record Worked(List<String> key, String task, long endMillis) implements Entry {}

    /**
     * A step writes a file or table.
     *
     * @param scope how much of the key leads to the pass that it is in
     * @param digest inside a transaction, that of the file once it is written; otherwise ""
     */
    record Output(List<String> key, int scope, String task, String target, String digest, Set<Mark> marks)
            implements Entry {
        enum Mark {
            /** Work that cannot be repeated has followed it. */
            USED,
            /** Another pass, or what followed a failure, has replaced or removed it. */
            LOST,
            /** It has been written again after a rollback, with other content. */
            CHANGED
        }

        Output with(Mark mark) {
            Set<Mark> more = EnumSet.of(mark);
            more.addAll(marks);
            return new Output(key, scope, task, target, digest, more);
        }

        boolean is(Mark mark) {
            return marks.contains(mark);
        }
    }

    /** A step replaces or removes all that a file, folder or table holds. */
    record Cleared(List<String> key, String target, boolean afterFailure) implements Entry {}

    /** What the variables and connections of a package were like, by their places in it. */
    record Definitions(String file, Map<String, String> digests) implements Entry {}

    /**
     * What the user calls one execution of a step.
     *
     * @param task its path, through called packages
     * @param inPass the same with the number of each loop's pass
     * @param passes the labels of those passes
     */
    record Execution(String task, String inPass, String passes) {}

    /** These passes of a loop have all succeeded. */
    record Passes(List<String> key, long first, long last, Changes changes) implements Entry {}

    /** A step is to run again from its start. */
    record Forgotten(List<String> key) implements Entry {}

    /** What a step was like when it first finished. */
    record Shape(Place place, String digest) implements Entry {}

    /**
     * A step as it is stored.
     *
     * @param file that of a called package, or "" for the one that was started
     * @param task its path, or "" for the package
     */
    record Place(String file, String task) {}
}

package io.millrace.api.task;

import io.millrace.api.Cancellation;
import io.millrace.api.CodeDebugger;
import io.millrace.api.Events;
import io.millrace.api.connection.Connections;
import io.millrace.api.setting.Code;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The services that a running task can use: events, variables, connections, cancellation, and file changes that are
 * safe to retry. Millrace implements it.
 */
public interface TaskContext {
    /** Returns the task's events. Firing one blocks until its event handlers have run. */
    Events events();

    /** Returns the parameters and variables in scope. */
    TaskVariables variables();

    /** Returns the connections of the package and its project. */
    Connections connections();

    /**
     * Returns the signal for Stop and for time limits. Check it often during long work; a task that ignores it is
     * abandoned.
     */
    Cancellation cancellation();

    /**
     * Replaces a file atomically, so that it holds either its old content or all of the new. A missing folder is
     * created. Other writers of the file wait for its lock.
     */
    void replaceFile(Path file, Content content) throws IOException;

    /**
     * Appends bytes to a file, atomically and exactly once. A missing file is created, and other writers wait for its
     * lock. This must be the task's {@linkplain TaskInfo#declaresSideEffects last action}.
     */
    void appendFile(Path file, byte[] bytes);

    /**
     * Makes these changes in order, exactly once: if the process dies partway, a resume makes the rest, and skips any
     * file that has been replaced since. This must be the task's {@linkplain TaskInfo#declaresSideEffects last action}.
     *
     * <p>Inside a transaction, changes that move or delete anything but {@linkplain #stageFolder staged} files are
     * deferred until it commits, and dropped if it rolls back.
     */
    void changeFiles(List<FileChange> changes);

    /**
     * Returns an empty, hidden staging folder in or next to a destination, in which to create files before
     * {@link #changeFiles} moves them into place. Millrace deletes the folder and anything left in it. Call this at
     * most once per task.
     */
    Path stageFolder(Path destination);

    /**
     * Sets a variable once the task has succeeded, or throws now if it could not be set. If you call this before the
     * task's last action, the value is stored in the checkpoint with it, so that a resume has it too.
     *
     * @param value a value that {@link TaskVariables#set} accepts
     */
    void setOnSuccess(String variable, Object value);

    /**
     * Declares that the task is about to do something that must not be repeated and cannot be verified later. If the
     * task is then stopped or killed, or throws {@link io.millrace.api.UnknownOutcomeException}, a retry or resume asks
     * the user whether it was done.
     *
     * @param action a clause that completes "It is unknown whether", such as "the program load.sh did its work"
     */
    void beginSideEffect(String action);

    /**
     * As {@link #beginSideEffect}, for short work such as sending a mail. Stop and time limits give the work a few
     * seconds to finish. Once it has returned, it counts as done even if the task then fails.
     */
    <T extends @Nullable Object> T commit(String action, Callable<T> work) throws Exception;

    /** Returns whether the task is inside a container's transaction, which may still be rolled back. */
    default boolean isInTransaction() {
        return false;
    }

    /**
     * Stores notes for the run's later tasks, such as which files a server had. They go into the checkpoint at once, so
     * a resumed run has them too. All tasks share the keys, so start them with the task's id.
     */
    default void putRunNotes(Map<String, String> notes) {}

    /** Returns the latest note that a task of this run has stored under a key. */
    default Optional<String> runNote(String key) {
        return Optional.empty();
    }

    /**
     * Returns the debugger for the code that this task is about to run, or empty if that has no breakpoint.
     */
    default Optional<CodeDebugger> debugger(Code code) {
        return Optional.empty();
    }

    /** Writes the content of a file for {@link #replaceFile}. */
    @FunctionalInterface
    interface Content {
        /** Writes to an unbuffered stream, which need not be closed. */
        void writeTo(OutputStream out) throws IOException;
    }
}

package io.millrace.api.task;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.connection.Connections;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What a running task can reach. Millrace implements it. */
public interface TaskContext {
    /** Fires events in the task's name. The call returns when the event's handlers have run. */
    Events events();

    /** The parameters and variables in scope. */
    TaskVariables variables();

    /** The connections of the package and its project. */
    Connections connections();

    /** Long work checks this often. It is also how a time limit arrives. A task that ignores it is abandoned. */
    Cancellation cancellation();

    /**
     * Writes a file so that it holds its old content or all of the new, whatever happens. A missing folder is created, and
     * other writers of the file take turns.
     */
    void replaceFile(Path file, Content content) throws IOException;

    /**
     * Adds bytes to the end of a file, all or none and exactly once. A missing file is created, and other writers of it take turns.
     * It is the task's {@linkplain TaskInfo#declaresSideEffects last act}.
     */
    void appendFile(Path file, byte[] bytes);

    /**
     * Makes these changes in order, exactly once: if the process dies among them, a resume makes the rest. A file that has been
     * replaced by then is left alone. It is the task's {@linkplain TaskInfo#declaresSideEffects last act}.
     *
     * <p>Inside a transaction, changes that move or delete anything but {@linkplain #stageFolder staged} files are put off until it
     * commits, and dropped if it is rolled back.
     */
    void changeFiles(List<FileChange> changes);

    /**
     * Returns an empty hidden folder in or beside a destination, where files can be made before {@link #changeFiles} moves them
     * there. Millrace deletes it with all that is left in it. A task calls this at most once.
     */
    Path stageFolder(Path destination);

    /**
     * Sets a variable once the task has succeeded, or throws now if it could not be set. Called before the task's last act, the value
     * is stored with that, so that a resume has it too.
     *
     * @param value as {@link TaskVariables#set} takes it
     */
    void setOnSuccess(String variable, Object value);

    /**
     * Says that the task is about to do something that must not be done twice, and that leaves no evidence. If the task is then
     * stopped or killed, or throws {@link io.millrace.api.UnknownOutcomeException}, a retry or resume asks the user what became of it.
     *
     * @param action completes "It is unknown whether", as in "the program load.sh did its work"
     */
    void beginSideEffect(String action);

    /**
     * As {@link #beginSideEffect}, for work that is short, such as handing over a mail. Stop and time limits give it a few seconds
     * to finish. Once it has returned, it counts as done even if the task then fails.
     */
    <T extends @Nullable Object> T commit(String action, Callable<T> work) throws Exception;

    /** Returns whether the task is inside a container's transaction, which may still be rolled back. */
    default boolean isInTransaction() {
        return false;
    }

    /** What goes into a file. */
    @FunctionalInterface
    interface Content {
        /** Writes to an unbuffered stream, which need not be closed. */
        void writeTo(OutputStream out) throws IOException;
    }
}

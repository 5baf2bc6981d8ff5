package io.millrace.api.task;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.connection.Connections;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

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

    /** What goes into a file. */
    @FunctionalInterface
    interface Content {
        /** Writes to an unbuffered stream, which need not be closed. */
        void writeTo(OutputStream out) throws IOException;
    }
}

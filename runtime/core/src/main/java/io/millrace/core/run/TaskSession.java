package io.millrace.core.run;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.connection.ConnectionManager;
import io.millrace.api.connection.Connections;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskVariables;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.staging.Staging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What one try of a task can reach, and what has been lent to it. */
final class TaskSession implements TaskContext, Connections {
    private final Attempt attempt;
    private final StepRun run;
    private final StepVariables variables;
    private final Queue<Runnable> closers = new ConcurrentLinkedQueue<>();

    TaskSession(Attempt attempt) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.variables = new StepVariables(attempt, run.scope());
    }

    @Override
    public Events events() {
        return attempt.from(run.path());
    }

    @Override
    public TaskVariables variables() {
        return variables;
    }

    @Override
    public Connections connections() {
        return this;
    }

    @Override
    public Cancellation cancellation() {
        return attempt.stop();
    }

    @Override
    public void replaceFile(Path file, Content content) throws IOException {
        try (Staging staging = new Staging(
                busy -> events().information("Waiting for another run or task to finish writing " + busy + "."))) {
            content.writeTo(
                    staging.open(run.scope().ground().location().packageFolder().resolve(file)));
            staging.prepare();
            cancellation().throwIfCancelled();
            staging.commit(replaced -> {});
        }
    }

    @Override
    public <C> C open(String name, Class<C> type) {
        cancellation().throwIfCancelled();
        OpenPackage open = run.frame().running().open();
        ConfiguredStep connection = open.configureConnection(open.findConnection(name, type), run.scope());
        try {
            return connection.type().call(() -> {
                Object opened = ((ConnectionManager<Record>) connection.plugin())
                        .open(connection.settings().value());
                if (opened instanceof AutoCloseable closeable) {
                    closers.add(() -> connection.type().run(closeable::close));
                }
                return type.cast(opened);
            });
        } catch (MillraceException e) {
            throw new MillraceException("Connection " + Wording.quote(name) + ": " + e.getMessage(), e);
        }
    }

    @Override
    public <R extends Record> R settingsOf(String name, Class<R> type) {
        return run.frame().running().open().connectionSettings(name, type, run.scope());
    }

    /** Closes each once, whichever thread asks, and returns to neither before all are closed. */
    synchronized void closeConnections() {
        for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
            try {
                closer.run();
            } catch (RuntimeException e) {
                events().warning("Closing a connection failed. " + e.getMessage());
            }
        }
    }

    /** Takes back the right to write variables, also from a task that was abandoned. */
    void end() {
        variables.end();
    }
}

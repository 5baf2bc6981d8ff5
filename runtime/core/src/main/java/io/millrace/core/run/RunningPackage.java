package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.configure.ResolvedPackage;
import io.millrace.core.connection.EventTableWriter;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.ExecutionPath;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.Project;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.CoreTypes;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.run.log.FileEventLog;
import io.millrace.core.run.log.TableEventLog;
import io.millrace.core.run.log.TableEventLogs;
import io.millrace.core.variable.VariableScope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One executing package, top-level or called. It opens the package's event logs and publishes its events to them and to
 * the run's listener.
 */
final class RunningPackage {
    private static final List<EventKind> LOGGED_BY_DEFAULT = List.of(EventKind.ON_ERROR, EventKind.ON_WARNING);

    private final RunServices services;
    private final RunRequest request;
    private final ResolvedPackage open;
    private final @Nullable RunningPackage caller;
    private final List<FileEventLog> logs = new CopyOnWriteArrayList<>();
    private final List<TableEventLogs.Subscription> tables = new CopyOnWriteArrayList<>();
    private final TableEventLogs tableLogs;
    private final InlineTasks inlineTasks = new InlineTasks();
    private final AtomicBoolean callLimitExceeded = new AtomicBoolean();

    RunningPackage(RunServices services, RunRequest request, @Nullable RunningPackage caller) {
        this.services = services;
        this.request = request;
        this.caller = caller;
        this.tableLogs = caller == null ? new TableEventLogs() : caller.tableLogs;
        ResolvedPackage.Purpose purpose =
                request.inDesigner() ? ResolvedPackage.Purpose.RUN_IN_DESIGNER : ResolvedPackage.Purpose.RUN;
        this.open = new ResolvedPackage(
                request.definition(),
                request.configurer(),
                request.parameters(),
                purpose,
                services.secrets(),
                new ProblemList());
    }

    RunServices services() {
        return services;
    }

    RunRequest request() {
        return request;
    }

    ResolvedPackage open() {
        return open;
    }

    @Nullable
    RunningPackage caller() {
        return caller;
    }

    InlineTasks inlineTasks() {
        return inlineTasks;
    }

    String name() {
        return request.definition().name();
    }

    /** Returns the flag that is set once the calls from this package have exceeded a limit. */
    AtomicBoolean callLimitExceeded() {
        return callLimitExceeded;
    }

    StepRun root(StepFrame frame, StepCheckpoint checkpoint) {
        return new StepRun(frame, request.definition().root(), StepPath.PACKAGE, frame.scope(), checkpoint);
    }

    Outcome execute(StepRun root) {
        return execute(root, () -> {});
    }

    /** Runs the package, and {@code onStart} right after its OnPreExecute. */
    Outcome execute(StepRun root, Runnable onStart) {
        StepFrame frame = root.frame();
        StepLifecycle lifecycle = new StepLifecycle(root);
        lifecycle.whenStarted(onStart);
        try {
            Project project = request.definition().project();
            if (project != null
                    && (caller == null
                            || !project.equals(caller.request.definition().project()))) {
                openLog(project.root(), StepPath.PROJECT, open.projectScope());
            }
            openLog(request.definition().root(), StepPath.PACKAGE, frame.scope());
        } catch (MillraceException e) {
            lifecycle.refuseToStart(e.getMessage());
        }
        try {
            return lifecycle.execute();
        } finally {
            if (caller == null) {
                tableLogs
                        .close(frame.stop())
                        .forEach(warning -> publish(
                                EventKind.ON_WARNING,
                                StepPath.PACKAGE,
                                warning,
                                RunEvent.NoDetail.INSTANCE,
                                root.executionPath()));
            }
            logs.forEach(FileEventLog::close);
        }
    }

    private void openLog(Step owner, StepPath path, VariableScope scope) {
        ProblemList problems = new ProblemList();
        var configured = request.configurer().configure(owner, path, scope, problems);
        if (problems.errorCount() > 0) {
            throw new MillraceException(problems.all().get(0).message());
        }
        CoreTypes.RootSettings settings =
                (CoreTypes.RootSettings) configured.orElseThrow().settings().value();
        Set<EventKind> kinds =
                EnumSet.copyOf(settings.logEvents().isEmpty() ? LOGGED_BY_DEFAULT : settings.logEvents());
        if (!settings.logConnection().name().isEmpty()) {
            tables.add(new TableEventLogs.Subscription(
                    tableLogs.open(new EventTableWriter(
                            open, scope, settings.logConnection().name(), settings.logTable())),
                    Set.copyOf(kinds),
                    String.valueOf(scope.find("System::ExecutionInstanceGUID")
                            .orElseThrow()
                            .object())));
        }
        if (settings.logFile().isSet()) {
            Path file = settings.logFile().path();
            // A project, a package and its callers may all name one file, which still gets each event once.
            for (RunningPackage outer = this; outer != null; outer = outer.caller) {
                outer.logs.forEach(log -> kinds.removeIf(kind -> log.accepts(file, kind)));
            }
            logs.add(new FileEventLog(file, kinds));
        }
    }

    /** Sends an event to the listener and the logs with its secrets masked, and returns it. */
    RunEvent publish(
            EventKind kind, StepPath source, String message, RunEvent.Detail detail, ExecutionPath executionPath) {
        RunEvent event = new RunEvent(
                Instant.now(), kind, name(), source, services.secrets().mask(message), detail, executionPath);
        services.publish(event);
        if (caller != null || !tables.isEmpty() || !logs.isEmpty()) {
            log(event);
        }
        return event;
    }

    private void log(RunEvent event) {
        Set<TableEventLog> reached = new HashSet<>();
        for (RunningPackage owner = this; owner != null; owner = owner.caller) {
            for (TableEventLogs.Subscription table : owner.tables) {
                if (table.kinds().contains(event.kind()) && reached.add(table.log())) {
                    table.log().add(event, table.run());
                }
            }
            for (FileEventLog log : owner.logs) {
                try {
                    log.write(event);
                } catch (MillraceException e) {
                    publish(
                            EventKind.ON_WARNING,
                            event.source(),
                            e.getMessage() + " No more events are logged there.",
                            RunEvent.NoDetail.INSTANCE,
                            event.executionPath());
                }
            }
        }
    }
}

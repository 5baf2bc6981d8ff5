package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.configure.OpenPackage;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.Trail;
import io.millrace.core.lending.EventTable;
import io.millrace.core.model.Project;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.CoreTypes;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.variable.Scope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The package that was started, or one call of another, with the logs that its events go to. */
final class RunningPackage {
    private static final List<EventKind> LOGGED_BY_DEFAULT = List.of(EventKind.ON_ERROR, EventKind.ON_WARNING);

    private final RunServices services;
    private final RunRequest request;
    private final OpenPackage open;
    private final @Nullable RunningPackage caller;
    private final List<EventLog> logs = new CopyOnWriteArrayList<>();
    private final List<TableLogs.Subscription> tables = new CopyOnWriteArrayList<>();
    private final TableLogs tableLogs;
    private final AtomicBoolean runaway = new AtomicBoolean();

    RunningPackage(RunServices services, RunRequest request, @Nullable RunningPackage caller) {
        this.services = services;
        this.request = request;
        this.caller = caller;
        this.tableLogs = caller == null ? new TableLogs() : caller.tableLogs;
        OpenPackage.Purpose purpose =
                request.inDesigner() ? OpenPackage.Purpose.RUN_IN_DESIGNER : OpenPackage.Purpose.RUN;
        this.open = new OpenPackage(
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

    OpenPackage open() {
        return open;
    }

    @Nullable
    RunningPackage caller() {
        return caller;
    }

    String name() {
        return request.definition().name();
    }

    /** Returns the flag which says that the calls from this package have run away. */
    AtomicBoolean runaway() {
        return runaway;
    }

    StepRun root(Frame frame, StepCheckpoint checkpoint) {
        return new StepRun(frame, request.definition().root(), StepPath.PACKAGE, frame.scope(), checkpoint);
    }

    Outcome execute(StepRun root) {
        return execute(root, () -> {});
    }

    /** Takes what to do as soon as the package has started. */
    Outcome execute(StepRun root, Runnable onStart) {
        Frame frame = root.frame();
        Lifecycle lifecycle = new Lifecycle(root);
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
                                EventKind.ON_WARNING, StepPath.PACKAGE, warning, RunEvent.None.INSTANCE, root.trail()));
            }
            logs.forEach(EventLog::close);
        }
    }

    private void openLog(Step owner, StepPath path, Scope scope) {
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
            tables.add(new TableLogs.Subscription(
                    tableLogs.open(
                            new EventTable(open, scope, settings.logConnection().name(), settings.logTable())),
                    Set.copyOf(kinds),
                    String.valueOf(scope.find("System::ExecutionInstanceGUID")
                            .orElseThrow()
                            .object())));
        }
        if (settings.logFile().isSet()) {
            Path file = settings.logFile().path();
            // A project, a package and its callers may all name one file, which still gets each event once.
            for (RunningPackage outer = this; outer != null; outer = outer.caller) {
                outer.logs.forEach(log -> kinds.removeIf(kind -> log.takes(file, kind)));
            }
            logs.add(new EventLog(file, kinds));
        }
    }

    /** Tells the listener and the logs, with every secret masked, and returns the event. */
    RunEvent publish(EventKind kind, StepPath source, String message, RunEvent.Detail detail, Trail trail) {
        RunEvent event = new RunEvent(
                Instant.now(), kind, name(), source, services.secrets().mask(message), detail, trail);
        services.publish(event);
        Set<TableLog> reached = new HashSet<>();
        for (RunningPackage owner = this; owner != null; owner = owner.caller) {
            for (TableLogs.Subscription table : owner.tables) {
                if (table.kinds().contains(kind) && reached.add(table.log())) {
                    table.log().add(event, table.run());
                }
            }
            for (EventLog log : owner.logs) {
                try {
                    log.write(event);
                } catch (MillraceException e) {
                    publish(
                            EventKind.ON_WARNING,
                            source,
                            e.getMessage() + " No more events are logged there.",
                            RunEvent.None.INSTANCE,
                            trail);
                }
            }
        }
        return event;
    }
}

package io.millrace.core.variable;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Value;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.expression.Expressions;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** The {@code System} variables, and where each exists. Validation and runs make their scopes by these same methods. */
public final class SystemVariables {
    private static final List<String> OF_THE_START =
            List.of("System::ExecutionInstanceGUID", "System::StartTime", "System::ContainerStartTime");

    private SystemVariables() {}

    /** Returns the values that a package's own scope got when it started, by name. */
    public static Map<String, Object> ofTheStart(Scope scope) {
        return OF_THE_START.stream()
                .collect(Collectors.toMap(
                        name -> name, name -> scope.actual(scope.require(name)).object()));
    }

    /** Puts one of those values back, before the package reads it. */
    public static void restore(Scope scope, String name, Object value) {
        Cell cell = scope.actual(scope.require(name));
        cell.store(Coercion.toContent(cell, value));
    }

    /** Returns a container's scope with those values made anew, for it alone. */
    public static Scope withNewStart(Scope scope) {
        Scope own =
                scope.withOwnCopies(OF_THE_START.stream().map(scope::require).toList());
        Object now = LocalDateTime.now(Expressions.timeZone(scope)).truncatedTo(ChronoUnit.MILLIS);
        OF_THE_START.forEach(name ->
                restore(own, name, name.endsWith("GUID") ? UUID.randomUUID().toString() : now));
        return own;
    }

    public static void addForPackage(
            ScopeBuilder scope, String packageName, String environment, ZoneId zone, boolean inDesigner) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        scope.constant("System::PackageName", Value.text(packageName))
                .ofTheRun("System::Environment", Value.text(environment))
                .ofTheRun(
                        "System::ExecutionInstanceGUID",
                        Value.text(new UUID(random.nextLong(), random.nextLong()).toString()))
                .ofTheRun(Expressions.TIME_ZONE, Value.text(zone.getId()))
                .ofTheRun("System::StartTime", now(zone))
                .ofTheRun("System::InteractiveMode", new Value(DataType.BOOLEAN, inDesigner))
                .ofTheRun("System::UserName", Value.text(System.getProperty("user.name", "")))
                .computed("System::MachineName", reader -> Machine.NAME);
    }

    /** Returns the scope of the package, a container or a task. Inside a handler, the task's name stays the raiser's. */
    public static Scope forStep(Scope outer, Step step, StepPath path, boolean holdsTasks) {
        ScopeBuilder scope = outer.inner().variables(step.variables());
        if (!path.isPackage() && !path.isInHandler()) {
            scope.constant("System::TaskName", Value.text(step.name()));
        }
        return (holdsTasks ? scope.ofTheRun("System::ContainerStartTime", now(Expressions.timeZone(outer))) : scope)
                .build();
    }

    /** Takes the pass's number, from 1. */
    public static Scope forPass(Scope loop, long number) {
        return loop.inner()
                .ofTheRun("System::PassNumber", new Value(DataType.LONG, number))
                .build();
    }

    /** Returns what a handler sees of its event. */
    public static Scope forEvent(
            Scope owner,
            EventKind kind,
            String packageName,
            String taskName,
            StepPath source,
            String message,
            RunEvent.Detail detail) {
        ScopeBuilder scope = owner.inner()
                .ofTheRun("System::EventName", Value.text(kind.label()))
                .ofTheRun("System::EventHandlerStartTime", now(Expressions.timeZone(owner)))
                .ofTheRun("System::PackageName", Value.text(packageName))
                .ofTheRun("System::TaskName", Value.text(taskName))
                .ofTheRun("System::SourceName", Value.text(source.isPackage() ? packageName : source.name()))
                .ofTheRun("System::SourcePath", Value.text(source.isPackage() ? packageName : source.toString()));
        switch (kind) {
            case ON_ERROR, ON_WARNING, ON_INFORMATION, ON_TASK_FAILED ->
                scope.ofTheRun("System::ErrorDescription", Value.text(message))
                        .ofTheRun(
                                "System::ErrorCode",
                                integer(detail instanceof RunEvent.Fault fault ? fault.code() : 0));
            case ON_POST_EXECUTE ->
                scope.ofTheRun(
                        "System::Result",
                        Value.text(
                                detail instanceof RunEvent.Ending ending
                                        ? ending.outcome().label()
                                        : ""));
            case ON_PROGRESS ->
                scope.ofTheRun("System::ProgressDescription", Value.text(message))
                        .ofTheRun(
                                "System::PercentComplete",
                                integer(detail instanceof RunEvent.Progress progress ? progress.percent() : 0));
            case ON_VARIABLE_VALUE_CHANGED -> {
                RunEvent.Change change = detail instanceof RunEvent.Change known ? known : new RunEvent.Change("", "");
                scope.ofTheRun("System::VariableName", Value.text(change.variable()))
                        .ofTheRun("System::VariableValue", Value.text(change.value()));
            }
            case ON_PRE_EXECUTE -> {}
        }
        return scope.build();
    }

    private static Value integer(int value) {
        return new Value(DataType.INT, value);
    }

    private static Value now(ZoneId zone) {
        return new Value(DataType.TIMESTAMP, LocalDateTime.now(zone).truncatedTo(ChronoUnit.MILLIS));
    }

    /** Apart, since asking can take seconds on a machine with a bad resolver. */
    private static final class Machine {
        static final String NAME = find();

        private static String find() {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException e) {
                return Objects.requireNonNullElse(System.getenv("HOSTNAME"), "localhost");
            }
        }
    }
}

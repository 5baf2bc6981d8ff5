package io.millrace.core.run;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.MillraceException;
import io.millrace.api.Variables;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskContext;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.dataflow.FlowEnvironment;
import io.millrace.core.dataflow.FlowRun;
import io.millrace.core.event.Durations;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.StepEvents;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.CoreTypes;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.variable.Scope;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** One execution of the package or of a task, from its OnPreExecute to its OnPostExecute. */
final class StepRun implements StepEvents {
    private final RunServices services;
    private final Step step;
    private final StepPath path;
    private final Scope scope;
    private final StopSignal stop;
    private volatile Outcome outcome = Outcome.CANCELLED;
    private boolean errorFired;
    private boolean over;

    private record Context(Events events, Variables variables, Cancellation cancellation) implements TaskContext {}

    StepRun(RunServices services, Step step, StepPath path, Scope scope, StopSignal stop) {
        this.services = services;
        this.step = step;
        this.path = path;
        this.scope = scope;
        this.stop = stop;
    }

    Outcome execute() {
        long start = System.nanoTime();
        services.publish(EventKind.ON_PRE_EXECUTE, path, "Started.", RunEvent.None.INSTANCE);
        if (path.isPackage()) {
            work();
        } else if (!Supervisor.run(this::work, stop, services.threads())) {
            from(path)
                    .warning(
                            "The task did not respond to Stop and was abandoned. It may still be working in the background.");
        }
        return end(Duration.ofNanos(System.nanoTime() - start));
    }

    private synchronized Outcome end(Duration duration) {
        over = true;
        Outcome result = errorFired && outcome == Outcome.SUCCESS ? Outcome.FAILURE : outcome;
        if (result == Outcome.FAILURE && !path.isPackage()) {
            services.publish(EventKind.ON_TASK_FAILED, path, "The task failed.", RunEvent.None.INSTANCE);
        }
        String verb = switch (result) {
            case SUCCESS -> "Succeeded in ";
            case FAILURE -> "Failed after ";
            case CANCELLED -> "Stopped after ";
        };
        services.publish(
                EventKind.ON_POST_EXECUTE,
                path,
                verb + Durations.describe(duration) + ".",
                new RunEvent.Ending(result, duration));
        return result;
    }

    /** Drops what an abandoned task, or a thread that a task left behind, fires after the end. */
    @Override
    public synchronized void fire(EventKind kind, StepPath source, String message, RunEvent.Detail detail) {
        if (!over) {
            errorFired |= kind == EventKind.ON_ERROR;
            services.publish(kind, source, message, detail);
        }
    }

    private void work() {
        try {
            ProblemList problems = new ProblemList();
            Optional<ConfiguredStep> configured =
                    services.request().configurer().configureTask(step, path, scope, problems);
            fireAll(problems.all());
            outcome = configured.isEmpty() || problems.errorCount() > 0
                    ? Outcome.FAILURE
                    : configured.get().type().call(() -> perform(configured.get()));
        } catch (CancellationException e) {
            failUnlessStopped("The task gave up as if it had been stopped, though nobody pressed Stop.");
        } catch (MillraceException e) {
            failUnlessStopped(e.getMessage());
        }
    }

    private void failUnlessStopped(String message) {
        if (!stop.isCancelled()) {
            from(path).error(message);
            outcome = Outcome.FAILURE;
        }
    }

    private Outcome perform(ConfiguredStep configured) throws Exception {
        if (configured.plugin() instanceof Task<Record> task) {
            task.execute(configured.settings().value(), new Context(from(path), scope, stop));
            // A task may return early on Stop, and then has not done its work.
            return stop.isCancelled() ? Outcome.CANCELLED : Outcome.SUCCESS;
        }
        if (configured.settings().value() instanceof CoreTypes.PackageSettings settings) {
            return runChildren(settings.maxConcurrentTasks());
        }
        RunRequest request = services.request();
        FlowEnvironment environment =
                new FlowEnvironment(request.configurer(), scope, this, stop, request.tuning(), services.threads());
        return new FlowRun(step, path, environment).execute() ? Outcome.SUCCESS : Outcome.FAILURE;
    }

    private Outcome runChildren(int limit) {
        return new Scheduler(
                        step.children(),
                        child -> new StepRun(
                                        services, child, path.child(child.name()), scope.forTask(child.name()), stop)
                                .execute())
                .run(limit > 0 ? limit : Runtime.getRuntime().availableProcessors() + 2, stop, services.threads());
    }
}

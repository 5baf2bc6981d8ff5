package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.Mark;
import io.millrace.core.debug.Debugger;
import io.millrace.core.event.Durations;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.Trail;
import io.millrace.core.lending.Transaction;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.Role;
import io.millrace.core.plugin.TaskOptions;
import io.millrace.core.problem.Problem;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.DurationText;
import io.millrace.core.variable.Cell;
import io.millrace.core.variable.Scope;
import io.millrace.core.variable.VariableLocks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One execution of a package, container, task or handler, from its OnPreExecute through all its tries to its OnPostExecute. */
final class StepRun implements VariableLocks.Holder {
    private final Frame frame;
    private final Step step;
    private final StepPath path;
    private final Scope scope;
    private final Mark mark;
    private final Trail trail;
    private final List<String> refusals = new ArrayList<>();
    private volatile ErrorTally errors = new ErrorTally();
    private volatile @Nullable RunEvent lastError;
    private volatile @Nullable Transaction transaction;
    private Runnable onStart = () -> {};
    private Slots slots = Slots.UNLIMITED;

    /** Takes the step's own scope, with its variables. */
    StepRun(Frame frame, Step step, StepPath path, Scope scope, Mark mark) {
        this.mark = mark;
        this.frame = frame;
        this.step = step;
        this.path = path;
        this.scope = scope;
        Trail.Kind kind = path.isPackage()
                ? Trail.Kind.PACKAGE
                : path.is(StepPath.Kind.HANDLER) ? Trail.Kind.HANDLER : Trail.Kind.TASK;
        this.trail = new Trail(frame.trail(), kind, step.name(), frame.running().caller() != null);
    }

    Frame frame() {
        return frame;
    }

    Step step() {
        return step;
    }

    StepPath path() {
        return path;
    }

    Scope scope() {
        return scope;
    }

    Mark mark() {
        return mark;
    }

    Trail trail() {
        return trail;
    }

    /** Returns the errors of the present try. */
    ErrorTally errors() {
        return errors;
    }

    /** Returns the limits that the tasks inside it keep to. */
    Slots slots() {
        return slots;
    }

    boolean isHandler() {
        return trail.kind() == Trail.Kind.HANDLER;
    }

    /** Takes the transaction that the present try has started, or null at its end. */
    void setTransaction(@Nullable Transaction started) {
        transaction = started;
    }

    @Nullable
    Transaction transaction() {
        return transaction;
    }

    @Override
    public boolean runsWithin(VariableLocks.Holder other) {
        StepRun owner = frame.owner();
        return equals(other) || (owner != null && owner.runsWithin(other));
    }

    /** Makes the step fail with this error as soon as it has started. */
    void refuseToStart(String why) {
        refusals.add(why);
    }

    Outcome execute() {
        return execute(false);
    }

    /** Takes whether it lies before the task that the user has chosen to start from. */
    Outcome execute(boolean passedOver) {
        try {
            return step.isDisabled() ? Outcome.SUCCESS : skipOrRun(passedOver);
        } finally {
            mark.end();
        }
    }

    private Outcome skipOrRun(boolean passedOver) {
        Mark.Earlier earlier = Mark.Earlier.UNFINISHED;
        try {
            earlier = mark.restore(this::whileLocked);
        } catch (MillraceException e) {
            refuseToStart(e.getMessage());
        } catch (CancellationException e) {
            return Outcome.CANCELLED;
        }
        if (earlier == Mark.Earlier.FINISHED) {
            return skip("Skipped: it finished in the earlier run.");
        }
        if (passedOver) {
            mark.finish(false);
            return skip("Skipped: the run starts after it.");
        }
        if (earlier == Mark.Earlier.HANDLERS_DUE) {
            tell(EventKind.ON_INFORMATION, "It did its work in the earlier run. Only its OnPostExecute is left.");
            return end(Outcome.SUCCESS, System.nanoTime());
        }
        return run();
    }

    /** Runs a write that no parallel task can interleave with. */
    void whileLocked(Cell cell, Runnable write) {
        VariableLocks locks = frame.running().services().locks();
        locks.acquire(List.of(cell), this, frame.stop());
        try {
            write.run();
        } finally {
            locks.release(List.of(cell), this);
        }
    }

    private Outcome skip(String why) {
        frame.running().publish(EventKind.ON_POST_EXECUTE, path, why, RunEvent.Ending.SKIPPED, trail);
        return Outcome.SUCCESS;
    }

    /** Tells an event that starts no handler. */
    void tell(EventKind kind, String message) {
        frame.running().publish(kind, path, message, RunEvent.None.INSTANCE, trail);
    }

    /** Takes what to do as soon as the step has started. */
    void whenStarted(Runnable action) {
        onStart = action;
    }

    private Outcome run() {
        ProblemList problems = new ProblemList();
        TaskOptions options = frame.running().open().configurer().options(step, path, scope, problems);
        if (options.disabled()) {
            return Outcome.SUCCESS;
        }
        problems.all().stream().filter(Problem::isError).forEach(problem -> refuseToStart(problem.message()));
        StepRun owner = frame.owner();
        // A handler's tasks must not wait for the slot of the task that waits for them.
        slots = (owner == null || isHandler() ? Slots.UNLIMITED : owner.slots).narrowedTo(options.maxConcurrentTasks());
        long start = System.nanoTime();
        boolean admitted = raise(EventKind.ON_PRE_EXECUTE, path, "Started.", RunEvent.None.INSTANCE);
        onStart.run();
        refusals.forEach(this::error);
        Outcome outcome = admitted && refusals.isEmpty() ? tryAll(options) : Outcome.FAILURE;
        if (outcome == Outcome.CANCELLED
                && frame.owner() == null
                && frame.running().services().shutdown().isUnderWay()) {
            error("The run was stopped from outside, by Ctrl+C or a signal.");
        }
        if (outcome == Outcome.FAILURE
                && trail.kind() == Trail.Kind.TASK
                && !frame.running().open().configurer().roleOf(step).isContainer()) {
            RunEvent cause = lastError;
            raise(
                    EventKind.ON_TASK_FAILED,
                    path,
                    cause == null ? "The task failed." : cause.message(),
                    cause == null ? RunEvent.None.INSTANCE : cause.detail());
        }
        return end(outcome, start);
    }

    private Outcome tryAll(TaskOptions options) {
        for (int tried = 0; ; tried++) {
            // No new try could bring back the work of the other steps.
            boolean last =
                    tried == options.retries() || TransactionsAround.of(this).isDoomed();
            if (frame.stop().isCancelled()) {
                return Outcome.CANCELLED;
            }
            Attempt attempt = new Attempt(this, options, last);
            Outcome outcome = attempt.run();
            if (outcome == Outcome.FAILURE && attempt.hasWorked()) {
                mark.finish(true);
                return outcome;
            }
            if (outcome != Outcome.FAILURE
                    || last
                    || (errors.count() > 0 && TransactionsAround.of(this).isDoomed())) {
                return outcome;
            }
            errors = new ErrorTally();
            mark.forgetInside();
            String delay = options.retryDelay().isZero() ? "" : " in " + DurationText.format(options.retryDelay());
            raise(
                    EventKind.ON_WARNING,
                    path,
                    "Try " + (tried + 1) + " of " + (options.retries() + 1L) + " failed. Trying again" + delay + ".",
                    RunEvent.None.INSTANCE);
            frame.stop().sleep(options.retryDelay());
        }
    }

    /** The handlers run before the event is told, so that it has the last word on the outcome. */
    private Outcome end(Outcome outcome, long start) {
        // A task has done its work even if it allows errors; a container may hold failed tasks.
        Role role = frame.running().open().configurer().roleOf(step);
        boolean finished =
                outcome == Outcome.SUCCESS && (role == Role.TASK || role == Role.DATA_FLOW || errors.count() == 0);
        boolean handlersDue = Handlers.mayRun(this, EventKind.ON_POST_EXECUTE);
        if (finished && handlersDue) {
            mark.finish(true);
        }
        RunEvent.Ending soFar = new RunEvent.Ending(outcome, Duration.ofNanos(System.nanoTime() - start));
        boolean handled = Handlers.run(this, this, EventKind.ON_POST_EXECUTE, path, "", soFar)
                .succeeded();
        if (finished && handled && !(handlersDue && frame.stop().isCancelled())) {
            mark.finish(false);
        }
        Outcome result = handled || outcome == Outcome.CANCELLED ? outcome : Outcome.FAILURE;
        Duration duration = Duration.ofNanos(System.nanoTime() - start);
        String verb = switch (result) {
            case SUCCESS -> "Succeeded in ";
            case FAILURE -> "Failed after ";
            case CANCELLED -> "Stopped after ";
        };
        frame.running()
                .publish(
                        EventKind.ON_POST_EXECUTE,
                        path,
                        verb + Durations.describe(duration) + ".",
                        new RunEvent.Ending(result, duration),
                        trail);
        pauseIfAsked(EventKind.ON_POST_EXECUTE);
        if (result == Outcome.FAILURE && errors.count() == 0) {
            errors.add(null, 1);
        }
        errors.passTo(frame.tally(), this);
        return result;
    }

    void error(String message) {
        raise(EventKind.ON_ERROR, path, message, RunEvent.None.INSTANCE);
    }

    /** Tells an event, runs its handlers and counts it if it is an error. Returns false if a handler failed. */
    boolean raise(EventKind kind, StepPath source, String message, RunEvent.Detail detail) {
        return handle(frame.running().publish(kind, source, message, detail, trail), this);
    }

    /** As {@link #raise}, for an event that has been told, looking for handlers from a step around this one outward. */
    boolean handle(RunEvent event, StepRun from) {
        pauseIfAsked(event.kind());
        if (event.kind() == EventKind.ON_ERROR) {
            TransactionsAround.of(this).doom();
        }
        Handlers.Result result =
                Handlers.run(this, from, event.kind(), event.source(), event.message(), event.detail());
        StepRun absorber = result.absorber();
        if (event.kind() == EventKind.ON_ERROR) {
            errors.add(absorber, 1);
            noteError(event);
        } else if (event.kind() == EventKind.ON_TASK_FAILED && absorber != null) {
            errors.absorbAll(absorber);
        }
        return result.succeeded();
    }

    /** A task that calls a package fails for that package's reason, and one with no error of its own for its handler's. */
    private void noteError(RunEvent error) {
        lastError = error;
        StepRun owner = frame.owner();
        if (owner != null && (!isHandler() || owner.lastError == null)) {
            owner.noteError(error);
        }
    }

    private void pauseIfAsked(EventKind kind) {
        Debugger debugger = frame.running().services().debugger();
        if (debugger.isWatching()) {
            boolean ownOnly = kind == EventKind.ON_PRE_EXECUTE || kind == EventKind.ON_POST_EXECUTE;
            debugger.reach(
                    new Debugger.Moment(kind, path, step.name(), trail, scope, at -> isAt(at, !ownOnly)), frame.stop());
        }
    }

    private boolean isAt(StepPath breakpoint, boolean orInside) {
        StepRun owner = frame.owner();
        return (!trail.isInCalledPackage() && path.equals(breakpoint))
                || (orInside && !isHandler() && owner != null && owner.isAt(breakpoint, true));
    }
}

package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.commit.InDoubtTask;
import io.millrace.core.commit.UnresolvedCommit;
import io.millrace.core.event.Durations;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.ExecutionPath;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.TaskOptions;
import io.millrace.core.problem.Problem;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.DurationText;
import io.millrace.core.variable.VariableScope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Drives one execution of a step: raises OnPreExecute, runs its attempts and retries, raises OnPostExecute, and records
 * the result in the checkpoint. In a resume it skips a step that has finished.
 */
final class StepLifecycle {
    private final StepRun run;
    private final StepFrame frame;
    private final Step step;
    private final StepPath path;
    private final StepCheckpoint checkpoint;
    private final List<String> startErrors = new ArrayList<>();
    private Runnable onStart = () -> {};
    private boolean hasFallback;
    private Optional<StepRun> failsUpTo = Optional.empty();

    StepLifecycle(StepRun run) {
        this.run = run;
        this.frame = run.frame();
        this.step = run.step();
        this.path = run.path();
        this.checkpoint = run.checkpoint();
    }

    /** Makes the step fail with this error as soon as it has started. */
    void refuseToStart(String why) {
        startErrors.add(why);
    }

    /** Declares that a data flow on a failure constraint takes over if the step fails. */
    void expectFallback() {
        hasFallback = true;
    }

    Outcome execute() {
        return execute(false);
    }

    /** Runs the step. With {@code passedOver}, it precedes the task that the run starts from, and is skipped. */
    Outcome execute(boolean passedOver) {
        Outcome outcome = Outcome.FAILURE;
        try {
            outcome = step.isDisabled() ? Outcome.SUCCESS : skipOrRun(passedOver);
            return outcome;
        } finally {
            checkpoint.end(outcome != Outcome.SUCCESS && run.isLeaf());
        }
    }

    private Outcome skipOrRun(boolean passedOver) {
        StepCheckpoint.PreviousStatus earlier = StepCheckpoint.PreviousStatus.UNFINISHED;
        try {
            earlier = checkpoint.restore(run);
        } catch (MillraceException e) {
            refuseToStart(e.getMessage());
        } catch (CancellationException e) {
            return Outcome.CANCELLED;
        }
        if (earlier == StepCheckpoint.PreviousStatus.FINISHED) {
            new SkippedStepInputs(run).register();
            return skip("Skipped: it finished in " + checkpoint.describePreviousRun() + ".");
        }
        if (earlier == StepCheckpoint.PreviousStatus.REPLACED) {
            skip("Skipped: it failed in " + checkpoint.describePreviousRun() + ", and another task took over.");
            return Outcome.FAILURE;
        }
        if (passedOver) {
            checkpoint.finish(false);
            return skip("Skipped: the run starts after it.");
        }
        if (earlier == StepCheckpoint.PreviousStatus.HANDLERS_DUE) {
            run.publish(
                    EventKind.ON_INFORMATION,
                    "It did its work in " + checkpoint.describePreviousRun()
                            + ". Only its OnPostExecute handler still has to run.");
            return end(Outcome.SUCCESS, System.nanoTime());
        }
        return perform();
    }

    private Outcome skip(String why) {
        frame.running().publish(EventKind.ON_POST_EXECUTE, path, why, RunEvent.Completion.SKIPPED, run.executionPath());
        return Outcome.SUCCESS;
    }

    /** Sets an action to run right after OnPreExecute. */
    void whenStarted(Runnable action) {
        onStart = action;
    }

    private Outcome perform() {
        ProblemList problems = new ProblemList();
        TaskOptions options = frame.running().open().configurer().options(step, path, run.scope(), problems);
        if (options.disabled()) {
            return Outcome.SUCCESS;
        }
        if (problems.errorCount() > 0) {
            problems.all().stream().filter(Problem::isError).forEach(problem -> refuseToStart(problem.message()));
        }
        if (options.failPackage()) {
            failsUpTo = Optional.of(run.enclosingPackage());
        } else if (options.failParent()) {
            failsUpTo = Optional.ofNullable(frame.owner());
        }
        run.limitTasksAtOnce(options.maxConcurrentTasks());
        long start = System.nanoTime();
        boolean admitted = run.raise(EventKind.ON_PRE_EXECUTE, path, "Started.", RunEvent.NoDetail.INSTANCE);
        onStart.run();
        for (String error : startErrors) {
            run.error(error);
        }
        Outcome outcome = admitted && startErrors.isEmpty() ? runAttempts(options) : Outcome.FAILURE;
        if (outcome == Outcome.SUCCESS && frame.owner() == null && frame.stop().isCancelled()) {
            // The last commit finished in its grace period. The user will resume a stopped run, so its checkpoint must
            // be kept.
            outcome = Outcome.CANCELLED;
        }
        if (outcome == Outcome.CANCELLED
                && frame.owner() == null
                && frame.running().services().shutdown().isUnderWay()) {
            run.error("The run was stopped from outside, by Ctrl+C or a signal.");
        }
        if (outcome == Outcome.FAILURE
                && run.executionPath().kind() == ExecutionPath.Kind.TASK
                && !frame.running().open().configurer().roleOf(step).isContainer()) {
            RunEvent cause = run.lastError();
            run.raise(
                    EventKind.ON_TASK_FAILED,
                    path,
                    cause == null ? "The task failed." : cause.message(),
                    cause == null ? RunEvent.NoDetail.INSTANCE : cause.detail());
        }
        return end(outcome, start);
    }

    private Outcome runAttempts(TaskOptions options) {
        for (int tried = 0; ; tried++) {
            // In a rollback-only transaction, no retry could bring back the work of the other steps.
            boolean last =
                    tried == options.retries() || EnclosingTransactions.of(run).isRollbackOnly();
            if (frame.stop().isCancelled()) {
                return Outcome.CANCELLED;
            }
            VariableScope before =
                    last || run.isLeaf() ? null : checkpoint.variables().beginAttempt();
            StepAttempt attempt = new StepAttempt(run, options, tried, last);
            Outcome outcome = attempt.run();
            attempt.unresolvedCommit().ifPresent(question -> reportUnresolved(question, outcome, attempt));
            if (outcome == Outcome.FAILURE && attempt.hasDoneWork()) {
                checkpoint.finish(true);
                return outcome;
            }
            if (outcome != Outcome.FAILURE
                    || last
                    || run.isInDoubt()
                    || (run.errors().count() > 0
                            && EnclosingTransactions.of(run).isRollbackOnly())) {
                return outcome;
            }
            run.resetErrors();
            if (before != null && !restoreVariables(before)) {
                return frame.stop().isCancelled() ? Outcome.CANCELLED : Outcome.FAILURE;
            }
            String delay = options.retryDelay().isZero() ? "" : " in " + DurationText.format(options.retryDelay());
            run.raise(
                    EventKind.ON_WARNING,
                    path,
                    "Try " + (tried + 1) + " of " + (options.retries() + 1L) + " failed. Trying again" + delay + ".",
                    RunEvent.NoDetail.INSTANCE);
            frame.stop().sleep(options.retryDelay());
        }
    }

    private boolean restoreVariables(VariableScope before) {
        try {
            checkpoint.retry(before, run);
            return true;
        } catch (MillraceException e) {
            run.error(e.getMessage());
            return false;
        } catch (CancellationException e) {
            return false;
        }
    }

    /**
     * Reports a commit with an unknown outcome. The run ends in doubt if a retry needs the answer, or if the commit was
     * of a database or file. An interrupted program merely fails, and only a resume asks about it.
     */
    private void reportUnresolved(UnresolvedCommit question, Outcome outcome, StepAttempt attempt) {
        boolean last = attempt.isLast();
        String detail = frame.running().services().secrets().mask(question.detail());
        Optional<InDoubtTask> doubt = checkpoint.doubt(detail);
        String waysOn = doubt.map(asked -> " " + asked.resumeAdvice()).orElse("");
        String message = question.needsAnswer() || doubt.isEmpty()
                ? detail + waysOn
                : detail + " Or just resume: Millrace then checks whether it was committed.";
        if (outcome != Outcome.CANCELLED && (last ? !question.ofSideEffect() : question.needsAnswer())) {
            run.markInDoubt();
            doubt.ifPresent(frame.running().services().doubts()::add);
            run.error(
                    last
                            ? message
                            : (attempt.provisionalCause() + " " + message).strip()
                                    + " It is not tried again, unless you set its option safeToRepeat.");
        } else if (last || outcome == Outcome.CANCELLED) {
            run.publish(EventKind.ON_WARNING, message);
        }
    }

    /** Runs the OnPostExecute handlers before publishing that event, so that it carries the final outcome. */
    private Outcome end(Outcome tried, long start) {
        // No handler may absorb an in-doubt commit, or the run would succeed and delete its checkpoint.
        boolean unanswered =
                run.isInDoubt() && !frame.running().services().doubts().isEmpty();
        Outcome outcome = tried == Outcome.SUCCESS && unanswered ? Outcome.FAILURE : tried;
        // A task has done its work even if it allows errors; a container may hold failed tasks.
        boolean finished = outcome == Outcome.SUCCESS && (run.errors().count() == 0 || run.isLeaf());
        boolean handlersDue = EventHandlerRunner.mayRun(run, EventKind.ON_POST_EXECUTE);
        if (finished && handlersDue) {
            checkpoint.finish(true);
        }
        RunEvent.Completion soFar = new RunEvent.Completion(outcome, Duration.ofNanos(System.nanoTime() - start));
        boolean handled = EventHandlerRunner.run(run, run, EventKind.ON_POST_EXECUTE, path, "", soFar, finished)
                .succeeded();
        if (finished && handled && !(handlersDue && frame.stop().isCancelled())) {
            checkpoint.finish(false);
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
                        new RunEvent.Completion(result, duration),
                        run.executionPath());
        run.pauseIfAsked(EventKind.ON_POST_EXECUTE);
        if (result == Outcome.FAILURE && run.errors().count() == 0) {
            run.errors().add(null, 1);
        }
        if (result == Outcome.FAILURE) {
            failsUpTo.ifPresent(run.errors()::failUpTo);
        }
        if (hasFallback
                && outcome == Outcome.FAILURE
                && !unanswered
                && run.errors().endsAt(run)) {
            checkpoint.finishAsReplaced();
        }
        run.errors().propagateTo(frame.errors(), run);
        return result;
    }
}

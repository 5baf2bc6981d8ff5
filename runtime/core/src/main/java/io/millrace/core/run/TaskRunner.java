package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.api.UnknownOutcomeException;
import io.millrace.api.task.Task;
import io.millrace.core.commit.AttemptOutcome;
import io.millrace.core.commit.StepCommit;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.connection.StepTransaction;
import io.millrace.core.dataflow.FlowEngine;
import io.millrace.core.dataflow.FlowEnvironment;
import io.millrace.core.dataflow.task.FlowRun;
import io.millrace.core.event.Outcome;
import io.millrace.core.plugin.PluginType;
import io.millrace.core.problem.ProblemList;
import java.util.Optional;

/** Runs the work of one attempt of a task or data flow: recovers an interrupted commit, or else calls the plugin. */
final class TaskRunner {
    private final StepAttempt attempt;
    private final StepRun run;
    private final RunServices services;

    TaskRunner(StepAttempt attempt) {
        this.attempt = attempt;
        this.run = attempt.stepRun();
        this.services = attempt.services();
    }

    Outcome runTask() {
        Optional<ConfiguredStep> known = run.frame().running().inlineTasks().find(run);
        return known.isPresent()
                ? attempt.runInline(context -> execute(known.get(), context))
                : attempt.runSupervised(this::configureAndExecute);
    }

    private Outcome configureAndExecute(AttemptContext context) {
        ProblemList problems = new ProblemList();
        ConfiguredStep task = attempt.configure(problems).orElse(null);
        if (task == null) {
            return Outcome.FAILURE;
        }
        PluginType type = task.type();
        if (!type.isSelfContained() && recover(context)) {
            return Outcome.SUCCESS;
        }
        services.overwrites().recordTask(task);
        context.willUse(task.inputFiles(), task.outputFiles());
        if (!type.isSelfContained() && !type.declaresSideEffects()) {
            services.overwrites().recordSideEffect();
            run.checkpoint().outputs().mayReadAnything();
            attempt.commit().protocol().beginWholeStep("it did its work");
        }
        Outcome outcome = execute(task, context);
        // A warning about the settings is repeated in each pass.
        if (outcome == Outcome.SUCCESS && problems.all().isEmpty()) {
            run.frame().running().inlineTasks().offer(run, task);
        }
        return outcome;
    }

    private Outcome execute(ConfiguredStep configured, AttemptContext context) {
        Task<Record> task = (Task<Record>) configured.plugin();
        try {
            configured.type().run(() -> task.execute(configured.settings().value(), context));
        } catch (MillraceException e) {
            // Record the failure before handlers run, so that a kill during a handler leaves no doubt.
            boolean known = !(e instanceof UnknownOutcomeException)
                    && !context.cancellation().isCancelled();
            attempt.endCommit(known ? AttemptOutcome.FAILED : AttemptOutcome.INTERRUPTED);
            throw e;
        }
        // A task may return early on Stop, and then has not done its work.
        if (attempt.stop().isCancelled()
                && attempt.commitIfAny().filter(StepCommit::hasCommitted).isEmpty()) {
            return Outcome.CANCELLED;
        }
        if (attempt.hasFailedItself()) {
            attempt.endCommit(AttemptOutcome.FAILED);
        } else {
            attempt.endCommit(AttemptOutcome.SUCCEEDED);
            context.setResults();
        }
        return Outcome.SUCCESS;
    }

    Outcome runDataFlow() {
        StepTransaction own = StepTransaction.ofDataFlow(run, services.sessions());
        return new TransactionScope(attempt, own)
                .run(() ->
                        attempt.runSupervised(context -> attempt.withSettings(flow -> moveRows(flow, context, own))));
    }

    private Outcome moveRows(ConfiguredStep configured, AttemptContext context, StepTransaction own) {
        Optional<FlowEngine> engine = services.request().tuning().engine();
        if (engine.isPresent() && EnclosingTransactions.of(run).hasContainerTransaction()) {
            throw new MillraceException(EngineSupportCheck.inTransaction(engine.get()));
        }
        if (recover(context)) {
            return Outcome.SUCCESS;
        }
        FlowEnvironment environment = new FlowEnvironment(
                run.frame().running().open(),
                run.scope(),
                attempt,
                context,
                context.transactionOf(own),
                services.request().tuning(),
                services.probe()
                        .orElseGet(
                                () -> services.debugger().viewersOf(run.executionPath(), run.scope(), attempt.stop())),
                services.threads());
        if (!configured.type().call(new FlowRun(run.step(), run.path(), environment)::execute)) {
            return Outcome.FAILURE;
        }
        attempt.endCommit(AttemptOutcome.SUCCEEDED);
        context.setResults();
        return Outcome.SUCCESS;
    }

    /** Returns true if an earlier attempt turns out to have committed the step's work. */
    boolean recover(AttemptContext context) {
        if (!attempt.commit().protocol().recover()) {
            return false;
        }
        attempt.from(run.path()).information("Its work was committed before the interruption, and is not done again.");
        context.setResults();
        return true;
    }
}

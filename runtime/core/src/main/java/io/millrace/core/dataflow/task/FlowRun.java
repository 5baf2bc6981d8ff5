package io.millrace.core.dataflow.task;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.Source;
import io.millrace.core.commit.CommitIntent;
import io.millrace.core.commit.UnresolvedCommitException;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.dataflow.CommittedDestination;
import io.millrace.core.dataflow.DownstreamCheck;
import io.millrace.core.dataflow.FlowEngine;
import io.millrace.core.dataflow.FlowEnvironment;
import io.millrace.core.dataflow.FlowFailureException;
import io.millrace.core.dataflow.FlowFootprint;
import io.millrace.core.dataflow.FlowFragment;
import io.millrace.core.dataflow.FlowProgress;
import io.millrace.core.dataflow.FlowState;
import io.millrace.core.dataflow.FlowTransaction;
import io.millrace.core.dataflow.FlowVariables;
import io.millrace.core.dataflow.PlannedComponent;
import io.millrace.core.dataflow.RowDigest;
import io.millrace.core.dataflow.StageScheduler;
import io.millrace.core.dataflow.memory.FlowAdmission;
import io.millrace.core.dataflow.plan.FlowPlanner;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.StepEvents;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.setting.BoundSettings;
import io.millrace.core.url.UrlPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs one data flow: plans it against the real data, moves the rows, and commits only if nothing has failed. */
public final class FlowRun {
    private final Step flow;
    private final StepPath path;
    private final FlowEnvironment environment;
    private final StepEvents events;
    private volatile boolean errorFired;

    public FlowRun(Step flow, StepPath path, FlowEnvironment environment) {
        this.flow = flow;
        this.path = path;
        this.environment = environment;
        this.events = (kind, source, message, detail) -> {
            if (kind == EventKind.ON_ERROR) {
                errorFired = true;
            }
            environment.events().fire(kind, source, message, detail);
        };
    }

    /**
     * Runs the flow, and returns whether its rows were committed; the step's commit then holds the variables to set.
     * False means that an error event was fired. Throws if the run was stopped.
     */
    public boolean execute() {
        Set<String> leftOut = environment.transaction().commit().committedComponents();
        WriteTargets targets = WriteTargets.of(flow, path, environment, leftOut);
        FlowVariables variables = new FlowVariables(targets.variables(), environment);
        targets.connections()
                .forEach(writtenConnection -> environment
                        .transaction()
                        .willWrite(
                                writtenConnection.connection(),
                                writtenConnection.component(),
                                writtenConnection.isDestination()));
        try (FlowAdmission.Permit permit = admit();
                FlowState parts = new FlowState(environment, events, path, variables)) {
            List<PlannedComponent> components = plan(parts, variables);
            components.stream()
                    .filter(component -> component.plan() instanceof PlannedComponent.AsDestination
                            && leftOut.contains(component.path().name()))
                    .forEach(component ->
                            component.replacePlan(new PlannedComponent.AsDestination(new CommittedDestination())));
            return !errorFired && moveAndCommit(components, parts, permit);
        } catch (UnresolvedCommitException e) {
            throw e;
        } catch (MillraceException e) {
            // Stop interrupts reads and writes, so the exceptions that they then throw are not reported.
            environment.cancellation().throwIfCancelled();
            events.from(e instanceof FlowFailureException failure ? failure.source() : path)
                    .error(e.getMessage());
            return false;
        }
    }

    private FlowAdmission.Permit admit() {
        FlowTransaction transaction = environment.transaction();
        return environment
                .tuning()
                .memory()
                .admission()
                .admit(
                        FlowFootprint.WHILE_PLANNING,
                        transaction.lockOwner(),
                        transaction.isInContainerTransaction(),
                        environment.cancellation());
    }

    private List<PlannedComponent> plan(FlowState parts, FlowVariables variables) {
        ProblemList problems = new ProblemList();
        List<PlannedComponent> components = new FlowPlanner(
                        environment.open(), variables.atStart(), problems, source -> refresh(source, parts))
                .plan(flow, path);
        environment.cancellation().throwIfCancelled();
        events.fireAll(problems.all());
        environment.probe().start(components, variables.atStart());
        return components;
    }

    private void rejectUrls(ConfiguredStep step) {
        if (environment.tuning().engine().isPresent()) {
            return;
        }
        for (BoundSettings.Reference reference : step.settings().references()) {
            if (reference.path().orElse(null) instanceof UrlPath url) {
                throw new MillraceException(url.needsSpark());
            }
        }
    }

    private Record refresh(ConfiguredStep source, FlowState parts) {
        rejectUrls(source);
        return source.type()
                .call(() -> ((Source<Record>) source.plugin())
                        .refresh(source.settings().value(), parts.context(source.path())));
    }

    private boolean moveAndCommit(List<PlannedComponent> components, FlowState parts, FlowAdmission.Permit permit) {
        FlowProgress progress = new FlowProgress(events, path, components);
        components.forEach(
                component -> FlowFailureException.runAs(component, () -> rejectUrls(component.configured())));
        components.stream()
                .filter(component -> component.plan() instanceof PlannedComponent.AsSource)
                .forEach(FlowRun::requireColumns);
        SelfReadGuard.check(components, environment.transaction().listedByLoops());
        DownstreamCheck.check(components);
        permit.grow(FlowFootprint.of(components, environment.tuning().threads()), progress::movedRows);
        parts.acquireLocks(components);
        Optional<RowDigest> digest =
                RowDigest.watch(components, environment.transaction().isInContainerTransaction());
        StageScheduler stages = new StageScheduler(environment, parts, progress, components);
        Optional<FlowEngine> engine = environment.tuning().engine();
        Runnable movement = stages::run;
        if (engine.isPresent()) {
            movement = engine.get().open(new FlowFragment(environment, parts, progress));
        } else {
            parts.open(components);
        }
        try {
            move(movement, progress);
            if (!errorFired) {
                parts.prepare();
            }
        } catch (MillraceException e) {
            environment.cancellation().throwIfCancelled();
            StepPath failed = e instanceof FlowFailureException failure ? failure.source() : path;
            if (engine.isEmpty()) {
                parts.keepAfterFailure(failed, () -> stages.finishKeptBranches(failed));
            } else if (!failed.equals(path)) {
                // A remote engine finishes those branches before it throws, unless the engine itself has failed.
                parts.keepAfterFailure(failed, () -> {});
            }
            throw e;
        }
        environment.cancellation().throwIfCancelled();
        if (errorFired) {
            parts.keepAfterFailure(path, () -> {});
            return false;
        }
        DownstreamCheck.checkRoutes(components, parts);
        Map<String, Long> rows = new HashMap<>();
        components.stream()
                .filter(component -> component.plan() instanceof PlannedComponent.AsDestination)
                .forEach(component -> rows.put(
                        component.path().name(),
                        component.upstreamPort(0).rows().sum()));
        digest.ifPresent(read -> rows.put(CommitIntent.ROW_DIGEST, read.value()));
        parts.commit(rows);
        progress.reportTotals();
        return true;
    }

    private static void move(Runnable movement, FlowProgress progress) {
        boolean moved = false;
        try {
            movement.run();
            moved = true;
        } finally {
            progress.report(moved ? 100 : RunEvent.Progress.UNKNOWN);
        }
    }

    /** Fails for a source with no columns, since the components after it could not be validated. */
    private static void requireColumns(PlannedComponent source) {
        FlowFailureException.runAs(source, () -> {
            if (!source.columnsKnown()) {
                throw new MillraceException(
                        "It has no columns. Define them in its editor, or choose data that has some.");
            }
        });
    }
}

package io.millrace.core.run;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.core.checkpoint.StepCheckpoint;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.event.Outcome;
import io.millrace.core.model.Constraint;
import io.millrace.core.model.Link;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.Role;
import io.millrace.core.plugin.TaskOptions;
import io.millrace.core.problem.ProblemList;
import io.millrace.core.run.concurrent.TaskGroup;
import io.millrace.core.variable.SystemVariables;
import io.millrace.core.variable.VariableScope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs the tasks of a container once, each as soon as its precedence constraints are satisfied. A task that never runs
 * has no outcome, so it satisfies no constraint, not even one on completion.
 */
final class TaskScheduler {
    private final StepFrame frame;
    private final StepPath path;
    private final StepCheckpoint checkpoint;
    private final RestartPlan restart;
    private final Consumer<String> onError;
    private final Map<String, List<Edge>> outgoing = new HashMap<>();
    private final Map<String, Integer> satisfiedCounts = new HashMap<>();
    private final Set<String> inFailureBranch = new HashSet<>();
    private final Set<String> afterFailure = new HashSet<>();
    private final Queue<Step> ready = new ArrayDeque<>();
    private boolean cut;

    private record Edge(Constraint constraint, Step to) {}

    private record TaskResult(Step task, Outcome outcome) {}

    /** The scheduler calls {@code onError} to raise an error in the container's name. */
    TaskScheduler(StepFrame frame, Step container, StepPath path, StepCheckpoint checkpoint, Consumer<String> onError) {
        this.checkpoint = checkpoint;
        this.restart = RestartPlan.of(container, checkpoint);
        this.frame = frame;
        this.path = path;
        this.onError = onError;
        for (Step task : container.children()) {
            for (Link link : task.links()) {
                outgoing.computeIfAbsent(link.from(), name -> new ArrayList<>()).add(new Edge((Constraint) link, task));
            }
            if (task.links().isEmpty()) {
                ready.add(task);
            }
        }
    }

    /** Runs the tasks until none is left. Returns false if a stop ended it early. */
    boolean run(TaskOptions ofContainer) {
        // While nothing else could start, a task needs no thread of its own.
        while (!ready.isEmpty()
                && (ready.size() == 1 || ofContainer.tasksAtOnce() == 1)
                && !frame.stop().isCancelled()) {
            Step task = ready.remove();
            end(task, execute(task, inFailureBranch.contains(task.name()), afterFailure.contains(task.name())));
        }
        if (!ready.isEmpty()) {
            runInParallel(ofContainer.tasksAtOnce());
        }
        return ready.isEmpty() && !cut;
    }

    private void runInParallel(int limit) {
        TaskGroup<TaskResult> group = new TaskGroup<>(frame.running().services().threads());
        while (true) {
            while (group.running() < limit && !ready.isEmpty() && !frame.stop().isCancelled()) {
                Step task = ready.remove();
                boolean answers = inFailureBranch.contains(task.name());
                boolean follows = afterFailure.contains(task.name());
                group.start(() -> new TaskResult(task, execute(task, answers, follows)), ready.isEmpty() || limit == 1);
            }
            if (group.running() == 0) {
                return;
            }
            TaskResult next = group.awaitNext();
            end(next.task(), next.outcome());
        }
    }

    private void end(Step task, Outcome outcome) {
        if (outcome == Outcome.CANCELLED) {
            cut = true;
            return;
        }
        for (Edge edge : outgoing.getOrDefault(task.name(), List.of())) {
            follow(edge, outcome);
        }
    }

    private Outcome execute(Step task, boolean answersFailure, boolean followsFailure) {
        Role role = frame.running().open().configurer().roleOf(task);
        // A step that only waits for other tasks holds no slot.
        TaskSlots slots = role == Role.TASK || role == Role.DATA_FLOW
                ? Objects.requireNonNull(frame.owner()).slots()
                : TaskSlots.UNLIMITED;
        StepPath own = path.child(task.name());
        VariableScope scope = SystemVariables.forStep(frame.scope(), task, own, role.isContainer());
        // A task on a failure branch, such as a mail, runs again for each failure, unless it loads rows.
        StepRun run = new StepRun(
                frame,
                task,
                own,
                scope,
                answersFailure
                        ? checkpoint.taskAfterFailure(own, scope, !loadsRows(task))
                        : checkpoint.task(own, scope));
        if (followsFailure) {
            run.checkpoint().markAfterFailure();
        }
        StepLifecycle lifecycle = new StepLifecycle(run);
        for (Edge edge : outgoing.getOrDefault(task.name(), List.of())) {
            if (edge.constraint().on() == Constraint.On.FAILURE && loadsRows(edge.to())) {
                lifecycle.expectFallback();
            }
        }
        return slots.runInSlot(run, () -> lifecycle.execute(restart.before().contains(task.name())));
    }

    private static boolean loadsRows(Step task) {
        return task.isDataFlow() || task.children().stream().anyMatch(TaskScheduler::loadsRows);
    }

    private void follow(Edge edge, Outcome outcome) {
        Step task = edge.to();
        int before = satisfiedCounts.getOrDefault(task.name(), 0);
        if (before >= 0 && (restart.reached().contains(task.name()) || isSatisfied(edge, outcome))) {
            markFailureBranch(edge, outcome);
            boolean starts = before + 1 == task.links().size() || waitsForAny(task);
            satisfiedCounts.put(task.name(), starts ? -1 : before + 1);
            if (starts) {
                ready.add(task);
            }
        }
    }

    private void markFailureBranch(Edge edge, Outcome outcome) {
        Step task = edge.to();
        if (outcome == Outcome.FAILURE
                || afterFailure.contains(edge.constraint().from())) {
            afterFailure.add(task.name());
        }
        if ((edge.constraint().on() == Constraint.On.FAILURE && outcome == Outcome.FAILURE)
                || (!inFailureBranch.isEmpty()
                        && task.links().stream().map(Link::from).allMatch(inFailureBranch::contains))) {
            inFailureBranch.add(task.name());
        }
    }

    /** Ignores problems in the task's options, which are reported when it starts. */
    private boolean waitsForAny(Step task) {
        StepConfigurer configurer = frame.running().open().configurer();
        StepPath own = path.child(task.name());
        VariableScope scope = SystemVariables.forStep(
                frame.scope(), task, own, configurer.roleOf(task).isContainer());
        return configurer.options(task, own, scope, new ProblemList()).waitFor() == TaskOptions.WaitFor.ANY;
    }

    private boolean isSatisfied(Edge edge, Outcome outcome) {
        Constraint constraint = edge.constraint();
        boolean byOutcome = switch (constraint.on()) {
            case SUCCESS -> outcome == Outcome.SUCCESS;
            case FAILURE -> outcome == Outcome.FAILURE;
            case COMPLETION -> true;
        };
        if (constraint.when().isBlank() || byOutcome == constraint.either()) {
            return byOutcome;
        }
        try {
            return frame.scope().test(constraint.when());
        } catch (MillraceException e) {
            onError.accept("The constraint from " + Wording.quote(constraint.from()) + " to "
                    + Wording.quote(edge.to().name()) + ": " + e.getMessage());
            return false;
        }
    }
}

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
import io.millrace.core.variable.Scope;
import io.millrace.core.variable.SystemVariables;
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
 * Runs the tasks of a container once, each as soon as its constraints hold. A task that never runs has no outcome, so no
 * constraint that leaves it holds, not even one on completion.
 */
final class Scheduler {
    private final Frame frame;
    private final StepPath path;
    private final StepCheckpoint checkpoint;
    private final Restart restart;
    private final Consumer<String> onError;
    private final Map<String, List<Arrow>> leaving = new HashMap<>();
    private final Map<String, Integer> held = new HashMap<>();
    private final Set<String> answeringFailure = new HashSet<>();
    private final Set<String> followingFailure = new HashSet<>();
    private final Queue<Step> ready = new ArrayDeque<>();

    private record Arrow(Constraint constraint, Step to) {}

    private record Ended(Step task, Outcome outcome) {}

    /** Takes what fires an error in the container's name. */
    Scheduler(Frame frame, Step container, StepPath path, StepCheckpoint checkpoint, Consumer<String> onError) {
        this.checkpoint = checkpoint;
        this.restart = Restart.of(container, checkpoint);
        this.frame = frame;
        this.path = path;
        this.onError = onError;
        for (Step task : container.children()) {
            for (Link link : task.links()) {
                leaving.computeIfAbsent(link.from(), name -> new ArrayList<>()).add(new Arrow((Constraint) link, task));
            }
            if (task.links().isEmpty()) {
                ready.add(task);
            }
        }
    }

    /** Returns, when nothing more can run, whether that is because all is done and not because of a stop. */
    boolean run(int limit) {
        Crew<Ended> crew = new Crew<>(frame.running().services().threads());
        boolean cut = false;
        while (true) {
            while (crew.running() < limit && !ready.isEmpty() && !frame.stop().isCancelled()) {
                Step task = ready.remove();
                boolean answers = answeringFailure.contains(task.name());
                boolean follows = followingFailure.contains(task.name());
                crew.start(() -> new Ended(task, execute(task, answers, follows)), ready.isEmpty() || limit == 1);
            }
            if (crew.running() == 0) {
                return ready.isEmpty() && !cut;
            }
            Ended next = crew.next();
            cut |= next.outcome() == Outcome.CANCELLED;
            if (next.outcome() != Outcome.CANCELLED) {
                leaving.getOrDefault(next.task().name(), List.of()).forEach(arrow -> follow(arrow, next.outcome()));
            }
        }
    }

    private Outcome execute(Step task, boolean answersFailure, boolean followsFailure) {
        Role role = frame.running().open().configurer().roleOf(task);
        // A step that only waits for other tasks holds no slot.
        Slots slots = role == Role.TASK || role == Role.DATA_FLOW
                ? Objects.requireNonNull(frame.owner()).slots()
                : Slots.UNLIMITED;
        StepPath own = path.child(task.name());
        Scope scope = SystemVariables.forStep(frame.scope(), task, own, role.isContainer());
        // A mail has not yet answered this failure, whatever it did before. Rows are not loaded twice for that.
        StepRun run = new StepRun(
                frame,
                task,
                own,
                scope,
                answersFailure
                        ? checkpoint.taskAfterFailure(own, scope, !loadsRows(task))
                        : checkpoint.task(own, scope));
        if (followsFailure) {
            run.checkpoint().followFailure();
        }
        Lifecycle lifecycle = new Lifecycle(run);
        for (Arrow arrow : leaving.getOrDefault(task.name(), List.of())) {
            if (arrow.constraint().on() == Constraint.On.FAILURE && loadsRows(arrow.to())) {
                lifecycle.expectFallback();
            }
        }
        return slots.occupy(run, () -> lifecycle.execute(restart.before().contains(task.name())));
    }

    private static boolean loadsRows(Step task) {
        return task.isDataFlow() || task.children().stream().anyMatch(Scheduler::loadsRows);
    }

    private void follow(Arrow arrow, Outcome outcome) {
        Step task = arrow.to();
        int before = held.getOrDefault(task.name(), 0);
        if (before >= 0 && (restart.reached().contains(task.name()) || holds(arrow, outcome))) {
            noteIfAnswering(arrow, outcome);
            boolean starts = before + 1 == task.links().size() || waitsForAny(task);
            held.put(task.name(), starts ? -1 : before + 1);
            if (starts) {
                ready.add(task);
            }
        }
    }

    private void noteIfAnswering(Arrow arrow, Outcome outcome) {
        Step task = arrow.to();
        if (outcome == Outcome.FAILURE
                || followingFailure.contains(arrow.constraint().from())) {
            followingFailure.add(task.name());
        }
        if ((arrow.constraint().on() == Constraint.On.FAILURE && outcome == Outcome.FAILURE)
                || (!answeringFailure.isEmpty()
                        && task.links().stream().map(Link::from).allMatch(answeringFailure::contains))) {
            answeringFailure.add(task.name());
        }
    }

    /** What is wrong with its options is reported when the task starts. */
    private boolean waitsForAny(Step task) {
        StepConfigurer configurer = frame.running().open().configurer();
        StepPath own = path.child(task.name());
        Scope scope = SystemVariables.forStep(
                frame.scope(), task, own, configurer.roleOf(task).isContainer());
        return configurer.options(task, own, scope, new ProblemList()).waitFor() == TaskOptions.WaitFor.ANY;
    }

    private boolean holds(Arrow arrow, Outcome outcome) {
        Constraint constraint = arrow.constraint();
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
                    + Wording.quote(arrow.to().name()) + ": " + e.getMessage());
            return false;
        }
    }
}

package io.millrace.core.run;

import io.millrace.api.Cancellation;
import io.millrace.core.event.Outcome;
import io.millrace.core.model.Constraint;
import io.millrace.core.model.Link;
import io.millrace.core.model.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/**
 * Runs sibling tasks, each as soon as all its constraints hold. A task that never runs has no outcome, so no constraint that
 * leaves it holds, not even one on completion.
 */
final class Scheduler {
    private final Function<Step, Outcome> runner;
    private final Map<String, List<Arrow>> leaving = new HashMap<>();
    private final Map<String, Integer> unmet = new HashMap<>();
    private final Queue<Step> ready = new ArrayDeque<>();
    private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();

    private record Arrow(Constraint constraint, Step to) {}

    private record Ended(Step task, Outcome outcome) {}

    Scheduler(List<Step> tasks, Function<Step, Outcome> runner) {
        this.runner = runner;
        for (Step task : tasks) {
            unmet.put(task.name(), task.links().size());
            for (Link link : task.links()) {
                leaving.computeIfAbsent(link.from(), name -> new ArrayList<>()).add(new Arrow((Constraint) link, task));
            }
            if (task.links().isEmpty()) {
                ready.add(task);
            }
        }
    }

    /** Returns when nothing more can run: cancelled if a task was or could not start, else failed if one did. */
    Outcome run(int limit, Cancellation cancellation, Executor threads) {
        Outcome worst = Outcome.SUCCESS;
        int running = 0;
        while (true) {
            for (; running < limit && !ready.isEmpty() && !cancellation.isCancelled(); running++) {
                Step task = ready.remove();
                threads.execute(() -> runOne(task));
            }
            if (running == 0) {
                return ready.isEmpty() ? worst : Outcome.CANCELLED;
            }
            Ended next = awaitEnd();
            running--;
            worst = next.outcome().compareTo(worst) > 0 ? next.outcome() : worst;
            release(next);
        }
    }

    private void runOne(Step task) {
        Outcome outcome = Outcome.FAILURE;
        try {
            outcome = runner.apply(task);
        } finally {
            ended.add(new Ended(task, outcome));
        }
    }

    /** Not interruptible: every running task ends soon after Stop, and must be heard out. */
    private Ended awaitEnd() {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return ended.take();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void release(Ended end) {
        for (Arrow arrow : leaving.getOrDefault(end.task().name(), List.of())) {
            if (holds(arrow.constraint().on(), end.outcome())
                    && unmet.merge(arrow.to().name(), -1, Integer::sum) == 0) {
                ready.add(arrow.to());
            }
        }
    }

    private static boolean holds(Constraint.On on, Outcome outcome) {
        return switch (on) {
            case SUCCESS -> outcome == Outcome.SUCCESS;
            case FAILURE -> outcome == Outcome.FAILURE;
            case COMPLETION -> outcome != Outcome.CANCELLED;
        };
    }
}

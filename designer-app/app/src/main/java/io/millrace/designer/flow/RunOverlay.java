package io.millrace.designer.flow;

import io.millrace.core.event.Durations;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.results.RunSnapshot;
import io.millrace.core.results.TaskState;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.canvas.NodeStatus;
import io.millrace.designer.canvas.RunState;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Lights a canvas up with the state of a run. */
final class RunOverlay {
    private final Surface surface;
    private final RunSnapshot run;
    private final Map<String, NodeStatus> nodes = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();

    private RunOverlay(Surface surface, RunSnapshot run) {
        this.surface = surface;
        this.run = run;
    }

    static void show(RunSnapshot run, Surface surface, Canvas canvas) {
        RunOverlay overlay = new RunOverlay(surface, run);
        surface.rootStep().ifPresent(top -> {
            if (top.isDataFlow()) {
                run.task(surface.root()).ifPresent(flow -> overlay.addComponents(top, flow));
            } else {
                surface.forEach(top, (path, step) -> run.task(path).ifPresent(task -> overlay.addTask(path, task)));
            }
        });
        canvas.showRun(overlay.nodes, overlay.labels);
    }

    private void addTask(StepPath path, TaskState task) {
        String time = Durations.describe(Duration.between(task.start(), task.end(run.now())));
        String detail = task.progress().isEmpty() ? time : task.progress() + " · " + time;
        nodes.put(
                surface.idOf(path),
                run.isPausedAt(path)
                        ? new NodeStatus(RunState.PAUSED, "Paused", -1)
                        : new NodeStatus(stateOf(task), detail, task.outcome() == null ? task.percent() : -1));
    }

    /** Components commit together, so they share their flow's state, except that only the one at fault has failed. */
    private void addComponents(Step flow, TaskState task) {
        RunState shared = stateOf(task) == RunState.FAILED ? RunState.CANCELLED : stateOf(task);
        surface.forEach(
                flow,
                (path, component) -> nodes.put(
                        surface.idOf(path),
                        new NodeStatus(task.faulty().contains(path) ? RunState.FAILED : shared, "", -1)));
        for (Arrow arrow : surface.arrows(flow)) {
            for (RunEvent.RowCount count : task.rows()) {
                if (arrow.link() instanceof DataPath path
                        && path.from().equals(count.component())
                        && path.output().equals(count.output())) {
                    String name = Diagrams.edge(surface, arrow).label();
                    labels.put(
                            arrow.idOn(surface),
                            (name.isEmpty() ? "" : name + " · ") + String.format(Locale.ROOT, "%,d", count.rows()));
                }
            }
        }
    }

    private static RunState stateOf(TaskState task) {
        Outcome outcome = task.outcome();
        if (outcome == null) {
            return RunState.RUNNING;
        }
        return switch (outcome) {
            case SUCCESS -> RunState.SUCCEEDED;
            case FAILURE -> RunState.FAILED;
            case CANCELLED -> RunState.CANCELLED;
        };
    }
}

package io.millrace.designer.flow;

import io.millrace.core.event.Durations;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.model.DataPath;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.designer.canvas.Canvas;
import io.millrace.designer.canvas.NodeStatus;
import io.millrace.designer.canvas.RunState;
import io.millrace.designer.run.RunSnapshot;
import io.millrace.designer.run.TaskState;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Lights a canvas up with the state of a run. */
final class RunOverlay {
    private final Map<String, NodeStatus> nodes = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();

    private RunOverlay() {}

    static void show(RunSnapshot run, StepPath path, Step parent, Canvas canvas) {
        RunOverlay overlay = new RunOverlay();
        if (parent.isDataFlow()) {
            run.task(path).ifPresent(flow -> overlay.addComponents(parent, path, flow));
        } else {
            parent.children()
                    .forEach(child ->
                            run.task(path.child(child.name())).ifPresent(task -> overlay.addTask(child, task, run)));
        }
        canvas.showRun(overlay.nodes, overlay.labels);
    }

    private void addTask(Step step, TaskState task, RunSnapshot run) {
        String time = Durations.describe(Duration.between(task.start(), task.end(run.now())));
        String detail = task.progress().isEmpty() ? time : task.progress() + " · " + time;
        nodes.put(step.name(), new NodeStatus(stateOf(task), detail, task.outcome() == null ? task.percent() : -1));
    }

    /** Components commit together, so they share their flow's state, except that only the one at fault has failed. */
    private void addComponents(Step flow, StepPath path, TaskState task) {
        for (Step component : flow.children()) {
            RunState state = stateOf(task);
            if (task.faulty().contains(path.child(component.name()))) {
                state = RunState.FAILED;
            } else if (state == RunState.FAILED) {
                state = RunState.CANCELLED;
            }
            nodes.put(component.name(), new NodeStatus(state, "", -1));
        }
        for (Arrow arrow : Arrow.allIn(flow)) {
            for (RunEvent.RowCount count : task.rows()) {
                if (arrow.link().equals(new DataPath(count.component(), count.output()))) {
                    String name = Diagrams.edge(arrow).label();
                    labels.put(
                            arrow.id(),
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

package io.millrace.designer.run;

import io.millrace.core.model.StepPath;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run at one moment, for the event thread to draw at its own pace. */
public final class RunSnapshot {
    public static final RunSnapshot NONE = new RunSnapshot(Instant.EPOCH, Map.of(), List.of());

    private final Instant now;
    private final Map<StepPath, TaskState> tasks;
    private final List<ResultRow> rows;

    RunSnapshot(Instant now, Map<StepPath, TaskState> tasks, List<ResultRow> rows) {
        this.now = now;
        this.tasks = tasks;
        this.rows = rows;
    }

    public Instant now() {
        return now;
    }

    /** Returns the state of the package or a task, if it has started. */
    public Optional<TaskState> task(StepPath path) {
        return Optional.ofNullable(tasks.get(path));
    }

    long tasksEnded() {
        return tasks.entrySet().stream()
                .filter(task -> !task.getKey().isPackage() && task.getValue().outcome() != null)
                .count();
    }

    List<ResultRow> rows() {
        return rows;
    }
}

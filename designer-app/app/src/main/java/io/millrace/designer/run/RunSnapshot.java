package io.millrace.designer.run;

import io.millrace.core.debug.Pause;
import io.millrace.core.model.StepPath;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run at one moment, for the event thread to draw at its own pace. */
public final class RunSnapshot {
    public static final RunSnapshot NONE = new RunSnapshot(Instant.EPOCH, Map.of(), List.of(), 0, Optional.empty());

    private final Instant now;
    private final Map<StepPath, TaskState> tasks;
    private final List<ResultRow> rows;
    private final long tasksEnded;
    private final Optional<Pause> pause;

    RunSnapshot(
            Instant now, Map<StepPath, TaskState> tasks, List<ResultRow> rows, long tasksEnded, Optional<Pause> pause) {
        this.now = now;
        this.tasks = tasks;
        this.rows = rows;
        this.tasksEnded = tasksEnded;
        this.pause = pause;
    }

    public Instant now() {
        return now;
    }

    /** Returns the state of the open package or one of its tasks, in its latest pass, if it has started. */
    public Optional<TaskState> task(StepPath path) {
        return Optional.ofNullable(tasks.get(path));
    }

    public Optional<Pause> pause() {
        return pause;
    }

    /** Returns the step of the open package at which the run stands still. */
    public Optional<StepPath> pausedStep() {
        return pause.filter(at -> !at.trail().isInCalledPackage()).map(Pause::step);
    }

    public boolean isPausedAt(StepPath step) {
        return pausedStep().equals(Optional.of(step));
    }

    long tasksEnded() {
        return tasksEnded;
    }

    List<ResultRow> rows() {
        return rows;
    }
}

package io.millrace.designer.run;

import io.millrace.api.Wording;
import io.millrace.core.debug.Pause;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import io.millrace.core.event.Trail;
import io.millrace.core.model.StepPath;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Folds events into a tree as they come, on the run's threads, so the window never slows the run. Memory stays flat: the tree
 * keeps the first errors, what is still running, and only the latest of everything else.
 */
final class RunRecorder implements RunListener {
    static final int MOST_ROWS = 5_000;
    static final int MOST_ERRORS = 1_000;

    private final Map<Trail, Entry> branches = new HashMap<>();
    private final Map<StepPath, Entry> latest = new HashMap<>();
    private final Queue<Entry> expendable = new ArrayDeque<>();
    private int errors;
    private long tasksEnded;

    /** A task, a pass or a message. */
    private static final class Entry {
        private final @Nullable Entry parent;
        private final Trail trail;
        private final ResultRow row;
        private final Set<Entry> inside = new LinkedHashSet<>();
        private @Nullable TaskState state;
        private @Nullable Entry lastPass;
        private long dropped;

        Entry(@Nullable Entry parent, Trail trail, EventKind kind, StepPath source, String name, String message) {
            this.parent = parent;
            this.trail = trail;
            StepPath place = parent != null && trail.isInCalledPackage() ? parent.row.source() : source;
            this.row = new ResultRow(parent == null ? 0 : parent.row.depth() + 1, kind, place, name, message, null);
            if (parent != null) {
                parent.inside.add(this);
            }
        }
    }

    @Override
    public synchronized void onEvent(RunEvent event) {
        Entry branch = branchOf(event.trail(), event);
        TaskState before = branch.state == null ? TaskState.started(event.time()) : branch.state;
        branch.state = before.after(event);
        switch (event.kind()) {
            case ON_PRE_EXECUTE -> {
                if (!event.trail().isInCalledPackage()) {
                    latest.put(event.source(), branch);
                }
            }
            case ON_POST_EXECUTE -> {
                tasksEnded += event.trail().kind() == Trail.Kind.TASK ? 1 : 0;
                expend(branch);
            }
            case ON_ERROR, ON_WARNING, ON_INFORMATION, ON_VARIABLE_VALUE_CHANGED -> addMessage(event, branch);
            case ON_PROGRESS, ON_TASK_FAILED -> {}
        }
    }

    /** A pass has no events of its own, so it is made when its first task starts. */
    private Entry branchOf(Trail trail, RunEvent event) {
        Entry branch = branches.get(trail);
        if (branch == null) {
            Trail outer = trail.parent();
            Entry parent = outer == null ? null : branchOf(outer, event);
            boolean pass = trail.kind() == Trail.Kind.PASS && parent != null;
            String name = trail.kind() == Trail.Kind.HANDLER ? trail.label() + " handler" : trail.label();
            branch = new Entry(
                    parent,
                    trail,
                    EventKind.ON_PRE_EXECUTE,
                    pass && parent != null ? parent.row.source() : event.source(),
                    name,
                    "");
            if (pass && parent != null) {
                parent.lastPass = branch;
            }
            branches.put(trail, branch);
        }
        return branch;
    }

    private void addMessage(RunEvent event, Entry branch) {
        boolean ofComponent = event.kind() != EventKind.ON_VARIABLE_VALUE_CHANGED
                && !event.source().isPackage()
                && !event.source().name().equals(event.trail().label());
        Entry message = new Entry(
                branch,
                event.trail(),
                event.kind(),
                event.source(),
                ofComponent ? event.source().name() : "",
                event.message());
        if (event.kind() != EventKind.ON_ERROR || errors++ >= MOST_ERRORS) {
            expend(message);
        }
    }

    private void expend(Entry ended) {
        expendable.add(ended);
        if (expendable.size() > MOST_ROWS) {
            drop(expendable.remove());
        }
    }

    /** What an entry held has ended before it, so anything still inside is a kept error, and keeps it too. */
    private void drop(Entry entry) {
        Entry parent = entry.parent;
        if (parent != null && entry.inside.isEmpty() && parent.inside.remove(entry)) {
            branches.remove(entry.trail, entry);
            parent.dropped++;
            if (parent.trail.kind() == Trail.Kind.PASS) {
                drop(parent);
            }
        }
    }

    synchronized RunSnapshot snapshot(Optional<Pause> pause) {
        Map<StepPath, TaskState> tasks = new HashMap<>();
        latest.forEach((path, branch) -> {
            if (branch.state != null && (branch.state.outcome() == null || isInLatestPass(branch))) {
                tasks.put(path, branch.state);
            }
        });
        List<ResultRow> rows = new ArrayList<>();
        Entry root = latest.get(StepPath.PACKAGE);
        if (root != null) {
            flatten(root, rows);
        }
        return new RunSnapshot(Instant.now(), tasks, rows, tasksEnded, pause);
    }

    private static boolean isInLatestPass(Entry entry) {
        Entry parent = entry.parent;
        return parent == null
                || ((entry.trail.kind() != Trail.Kind.PASS || entry.equals(parent.lastPass)) && isInLatestPass(parent));
    }

    private static void flatten(Entry entry, List<ResultRow> rows) {
        ResultRow row = entry.row;
        TaskState state = entry.trail.kind() == Trail.Kind.PASS && row.kind() == EventKind.ON_PRE_EXECUTE
                ? stateOfPass(entry)
                : entry.state;
        rows.add(
                state == null
                        ? row
                        : new ResultRow(row.depth(), row.kind(), row.source(), row.name(), state.progress(), state));
        if (entry.dropped > 0) {
            rows.add(new ResultRow(
                    row.depth() + 1,
                    EventKind.ON_INFORMATION,
                    row.source(),
                    "",
                    Wording.count(entry.dropped, "earlier row") + " not shown. millrace run prints them all.",
                    null));
        }
        entry.inside.forEach(inner -> flatten(inner, rows));
    }

    /** A pass lasts from its first task to its last, and has the worst of their outcomes. */
    private static TaskState stateOfPass(Entry pass) {
        Instant start = Instant.MAX;
        Instant end = Instant.MIN;
        Outcome worst = Outcome.SUCCESS;
        boolean running = false;
        for (Entry task : pass.inside) {
            TaskState state = Objects.requireNonNull(task.state);
            Outcome outcome = state.outcome();
            start = state.start().isBefore(start) ? state.start() : start;
            end = state.end(end).isAfter(end) ? state.end(end) : end;
            running |= outcome == null;
            worst = outcome != null && outcome.compareTo(worst) > 0 ? outcome : worst;
        }
        return running
                ? TaskState.started(start)
                : new TaskState(start, end, worst, "", RunEvent.Progress.UNKNOWN, List.of(), Set.of());
    }
}

package io.millrace.core.results;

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
 * Folds events into a tree as they come, on the run's threads, so that no reader slows the run. Memory stays flat: the tree
 * keeps the first errors, what is still running, and only the first and the latest of everything else.
 */
public final class RunRecorder implements RunListener {
    static final int FIRST_ROWS = 4_000;

    /** Few, since rows that live a while and then go are what costs the collector most. */
    static final int LATEST_ROWS = 1_000;

    static final int MOST_ERRORS = 1_000;

    /** The most text in one message, in the first errors together, and in the first rows together. */
    static final int MOST_CHARACTERS = 1_000_000;

    private final Map<Trail, Entry> branches = new HashMap<>();
    private final Map<StepPath, Entry> latest = new HashMap<>();
    private final Queue<Entry> expendable = new ArrayDeque<>();
    private final Allowance firstErrors = new Allowance(MOST_ERRORS);
    private final Allowance firstRows = new Allowance(FIRST_ROWS);
    private long expendableCharacters;
    private long entries;
    private long tasksEnded;

    /** Room for rows that stay for good. */
    private static final class Allowance {
        private int rows;
        private long characters = MOST_CHARACTERS;

        Allowance(int rows) {
            this.rows = rows;
        }

        boolean admits(ResultRow row) {
            if (rows == 0 || characters <= 0) {
                return false;
            }
            rows--;
            characters -= row.message().length();
            return true;
        }
    }

    /** A task, a pass or a message. */
    private final class Entry {
        private final @Nullable Entry parent;
        private final Trail trail;
        private final ResultRow row;
        private final Set<Entry> inside = new LinkedHashSet<>();
        private @Nullable TaskState state;
        private @Nullable Entry lastPass;
        private Totals totals = Totals.NONE;
        private long dropped;
        private long lastDropped;

        Entry(@Nullable Entry parent, Trail trail, ResultRow.Kind kind, StepPath source, String name, String message) {
            this.parent = parent;
            this.trail = trail;
            StepPath place = parent != null && trail.isInCalledPackage() ? parent.row.source() : source;
            this.row = new ResultRow(
                    entries++,
                    parent == null ? 0 : parent.row.depth() + 1,
                    kind,
                    place,
                    name,
                    message,
                    null,
                    Totals.NONE);
            if (parent != null) {
                parent.inside.add(this);
            }
        }

        void count(Totals more) {
            for (Entry outer = this; outer != null; outer = outer.parent) {
                outer.totals = outer.totals.plus(more);
            }
        }
    }

    @Override
    public synchronized void onEvent(RunEvent event) {
        Entry branch = branchOf(event.trail(), event);
        // Not only at OnPreExecute, which a resume leaves out for a step that has done its work.
        boolean starts = branch.state == null;
        TaskState before = branch.state == null ? TaskState.started(event.time()) : branch.state;
        TaskState after = before.after(event);
        branch.state = after;
        if (starts && !event.trail().isInCalledPackage()) {
            latest.put(event.source(), branch);
        }
        switch (event.kind()) {
            case ON_POST_EXECUTE -> {
                tasksEnded += event.trail().kind() == Trail.Kind.TASK ? 1 : 0;
                expend(branch);
            }
            case ON_ERROR -> {
                branch.count(new Totals(0, 0, 1));
                addMessage(event, ResultRow.Kind.ERROR, branch);
            }
            case ON_WARNING -> {
                branch.count(new Totals(0, 1, 0));
                addMessage(event, ResultRow.Kind.WARNING, branch);
            }
            case ON_INFORMATION, ON_VARIABLE_VALUE_CHANGED -> addMessage(event, ResultRow.Kind.INFORMATION, branch);
            case ON_PROGRESS ->
                branch.count(new Totals(after.pace().rowsRead() - before.pace().rowsRead(), 0, 0));
            case ON_PRE_EXECUTE, ON_TASK_FAILED -> {}
        }
    }

    public synchronized boolean hasStarted() {
        return latest.containsKey(StepPath.PACKAGE);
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
                    pass ? ResultRow.Kind.PASS : ResultRow.Kind.STEP,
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

    private void addMessage(RunEvent event, ResultRow.Kind kind, Entry branch) {
        boolean ofComponent = event.kind() != EventKind.ON_VARIABLE_VALUE_CHANGED
                && !event.source().isPackage()
                && !event.source().name().equals(event.trail().label());
        Entry message = new Entry(
                branch,
                event.trail(),
                kind,
                event.source(),
                ofComponent ? event.source().name() : "",
                bounded(event.message()));
        if (kind != ResultRow.Kind.ERROR || !firstErrors.admits(message.row)) {
            expend(message);
        }
    }

    private static String bounded(String message) {
        int over = message.length() - MOST_CHARACTERS;
        return over <= 0
                ? message
                : message.substring(0, MOST_CHARACTERS) + "… and " + Wording.count(over, "more character") + ".";
    }

    private void expend(Entry ended) {
        if (firstRows.admits(ended.row)) {
            return;
        }
        expendable.add(ended);
        expendableCharacters += ended.row.message().length();
        // Twice the limit, so that one message of the greatest length does not push out all the others.
        while (expendable.size() > LATEST_ROWS || expendableCharacters > 2L * MOST_CHARACTERS) {
            Entry oldest = expendable.remove();
            expendableCharacters -= oldest.row.message().length();
            drop(oldest);
        }
    }

    /** What an entry held has ended before it, so anything still inside stays for good, and keeps it too. */
    private void drop(Entry entry) {
        Entry parent = entry.parent;
        if (parent != null && entry.inside.isEmpty() && parent.inside.remove(entry)) {
            branches.remove(entry.trail, entry);
            parent.dropped++;
            parent.lastDropped = entry.row.id();
            if (parent.trail.kind() == Trail.Kind.PASS) {
                drop(parent);
            }
        }
    }

    public synchronized RunSnapshot snapshot(Optional<Pause> pause) {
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
        TaskState state = row.kind() == ResultRow.Kind.PASS ? stateOfPass(entry) : entry.state;
        rows.add(
                state == null
                        ? row
                        : new ResultRow(
                                row.id(),
                                row.depth(),
                                row.kind(),
                                row.source(),
                                row.name(),
                                state.progress(),
                                state,
                                entry.totals));
        boolean gapAhead = entry.dropped > 0;
        for (Entry inner : entry.inside) {
            if (gapAhead && inner.row.id() > entry.lastDropped) {
                gapAhead = false;
                rows.add(gapIn(entry));
            }
            flatten(inner, rows);
        }
        if (gapAhead) {
            rows.add(gapIn(entry));
        }
    }

    private static ResultRow gapIn(Entry entry) {
        ResultRow row = entry.row;
        String note = Wording.count(entry.dropped, "earlier row") + " not shown. millrace run prints them all.";
        return new ResultRow(
                -1 - row.id(), row.depth() + 1, ResultRow.Kind.INFORMATION, row.source(), "", note, null, Totals.NONE);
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
        return running ? TaskState.started(start) : TaskState.started(start).endedAt(end, worst);
    }
}

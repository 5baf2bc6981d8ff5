package io.millrace.core.results;

import io.millrace.api.Wording;
import io.millrace.core.debug.Pause;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.ExecutionPath;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import io.millrace.core.model.StepPath;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Builds the Execution Results tree from a run's events. It works on the run's threads and readers take snapshots, so
 * no reader slows the run. Memory is bounded: the tree keeps the first errors, everything still running, and only the
 * first and latest of the other rows.
 */
public final class RunRecorder implements RunListener {
    static final int FIRST_ROWS = 4_000;

    /** Kept small, since medium-lived objects cost the garbage collector most. */
    static final int LATEST_ROWS = 1_000;

    static final int MAX_ERRORS = 1_000;

    /** The most text in one message, in the first errors together, and in the first rows together. */
    static final int MAX_CHARACTERS = 1_000_000;

    private final Map<ExecutionPath, Node> branches = new HashMap<>();
    private final Map<StepPath, Node> latest = new HashMap<>();
    private final Queue<Node> evictable = new ArrayDeque<>();
    private final Quota firstErrors = new Quota(MAX_ERRORS);
    private final Quota firstRows = new Quota(FIRST_ROWS);
    private long evictableCharacters;
    private long entries;
    private long tasksEnded;

    /** A budget of rows and characters that are never evicted. */
    private static final class Quota {
        private int rows;
        private long characters = MAX_CHARACTERS;

        Quota(int rows) {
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
    private final class Node {
        private final @Nullable Node parent;
        private final ExecutionPath executionPath;
        private final ResultRow row;
        // The children are linked to each other, since a set for every task would cost more than the rest of the node.
        private @Nullable Node firstChild;
        private @Nullable Node lastChild;
        private @Nullable Node previous;
        private @Nullable Node next;
        private boolean evicted;
        private @Nullable TaskState state;
        private @Nullable Node lastPass;
        private RunTotals totals = RunTotals.NONE;
        private long dropped;
        private long lastDropped;

        Node(
                @Nullable Node parent,
                ExecutionPath executionPath,
                ResultRow.Kind kind,
                StepPath source,
                String name,
                String message) {
            this.parent = parent;
            this.executionPath = executionPath;
            StepPath place = parent != null && executionPath.isInCalledPackage() ? parent.row.source() : source;
            this.row = new ResultRow(
                    entries++,
                    parent == null ? 0 : parent.row.depth() + 1,
                    kind,
                    place,
                    name,
                    message,
                    null,
                    RunTotals.NONE);
            if (parent != null) {
                parent.append(this);
            }
        }

        private void append(Node child) {
            child.previous = lastChild;
            if (lastChild == null) {
                firstChild = child;
            } else {
                lastChild.next = child;
            }
            lastChild = child;
        }

        void remove(Node child) {
            if (child.previous == null) {
                firstChild = child.next;
            } else {
                child.previous.next = child.next;
            }
            if (child.next == null) {
                lastChild = child.previous;
            } else {
                child.next.previous = child.previous;
            }
            // A dead node in the old generation would keep all later ones alive.
            child.previous = null;
            child.next = null;
            child.evicted = true;
        }

        void count(RunTotals more) {
            for (Node outer = this; outer != null; outer = outer.parent) {
                outer.totals = outer.totals.plus(more);
            }
        }
    }

    @Override
    public synchronized void onEvent(RunEvent event) {
        Node branch = branchOf(event.executionPath(), event);
        // Not only at OnPreExecute, which a resume leaves out for a step that has done its work.
        boolean starts = branch.state == null;
        TaskState before = branch.state == null ? TaskState.started(event.time()) : branch.state;
        TaskState after = before.after(event);
        branch.state = after;
        if (starts && !event.executionPath().isInCalledPackage()) {
            latest.put(event.source(), branch);
        }
        switch (event.kind()) {
            case ON_POST_EXECUTE -> {
                tasksEnded += event.executionPath().kind() == ExecutionPath.Kind.TASK ? 1 : 0;
                makeEvictable(branch);
            }
            case ON_ERROR -> {
                branch.count(new RunTotals(0, 0, 1));
                addMessage(event, ResultRow.Kind.ERROR, branch);
            }
            case ON_WARNING -> {
                branch.count(new RunTotals(0, 1, 0));
                addMessage(event, ResultRow.Kind.WARNING, branch);
            }
            case ON_INFORMATION, ON_VARIABLE_VALUE_CHANGED -> addMessage(event, ResultRow.Kind.INFORMATION, branch);
            case ON_PROGRESS ->
                branch.count(new RunTotals(
                        after.throughput().rowsRead() - before.throughput().rowsRead(), 0, 0));
            case ON_PRE_EXECUTE, ON_TASK_FAILED -> {}
        }
    }

    public synchronized boolean hasStarted() {
        return latest.containsKey(StepPath.PACKAGE);
    }

    /** A pass has no events of its own, so it is made when its first task starts. */
    private Node branchOf(ExecutionPath executionPath, RunEvent event) {
        Node branch = branches.get(executionPath);
        if (branch == null) {
            ExecutionPath outer = executionPath.parent();
            Node parent = outer == null ? null : branchOf(outer, event);
            boolean pass = executionPath.kind() == ExecutionPath.Kind.PASS && parent != null;
            String name = executionPath.kind() == ExecutionPath.Kind.HANDLER
                    ? executionPath.label() + " handler"
                    : executionPath.label();
            branch = new Node(
                    parent,
                    executionPath,
                    pass ? ResultRow.Kind.PASS : ResultRow.Kind.STEP,
                    pass && parent != null ? parent.row.source() : event.source(),
                    name,
                    "");
            if (pass && parent != null) {
                parent.lastPass = branch;
            }
            branches.put(executionPath, branch);
        }
        return branch;
    }

    private void addMessage(RunEvent event, ResultRow.Kind kind, Node branch) {
        boolean ofComponent = event.kind() != EventKind.ON_VARIABLE_VALUE_CHANGED
                && !event.source().isPackage()
                && !event.source().name().equals(event.executionPath().label());
        Node message = new Node(
                branch,
                event.executionPath(),
                kind,
                event.source(),
                ofComponent ? event.source().name() : "",
                bounded(event.message()));
        if (kind != ResultRow.Kind.ERROR || !firstErrors.admits(message.row)) {
            makeEvictable(message);
        }
    }

    private static String bounded(String message) {
        int over = message.length() - MAX_CHARACTERS;
        return over <= 0
                ? message
                : message.substring(0, MAX_CHARACTERS) + "… and " + Wording.count(over, "more character") + ".";
    }

    private void makeEvictable(Node ended) {
        if (firstRows.admits(ended.row)) {
            return;
        }
        evictable.add(ended);
        evictableCharacters += ended.row.message().length();
        // Twice the limit, so that one message of the greatest length does not push out all the others.
        while (evictable.size() > LATEST_ROWS || evictableCharacters > 2L * MAX_CHARACTERS) {
            Node oldest = evictable.remove();
            evictableCharacters -= oldest.row.message().length();
            drop(oldest);
        }
    }

    /** Evicts a node, unless it has children. Children are evicted first, so those that remain must be kept. */
    private void drop(Node entry) {
        Node parent = entry.parent;
        if (parent != null && entry.firstChild == null && !entry.evicted) {
            parent.remove(entry);
            branches.remove(entry.executionPath, entry);
            parent.dropped++;
            parent.lastDropped = entry.row.id();
            if (parent.executionPath.kind() == ExecutionPath.Kind.PASS) {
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
        Node root = latest.get(StepPath.PACKAGE);
        if (root != null) {
            flatten(root, rows);
        }
        return new RunSnapshot(Instant.now(), tasks, rows, tasksEnded, pause);
    }

    private static boolean isInLatestPass(Node entry) {
        Node parent = entry.parent;
        return parent == null
                || ((entry.executionPath.kind() != ExecutionPath.Kind.PASS || entry.equals(parent.lastPass))
                        && isInLatestPass(parent));
    }

    private static void flatten(Node entry, List<ResultRow> rows) {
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
        for (Node inner = entry.firstChild; inner != null; inner = inner.next) {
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

    private static ResultRow gapIn(Node entry) {
        ResultRow row = entry.row;
        String note = Wording.count(entry.dropped, "earlier row") + " not shown. millrace run prints them all.";
        return new ResultRow(
                -1 - row.id(),
                row.depth() + 1,
                ResultRow.Kind.INFORMATION,
                row.source(),
                "",
                note,
                null,
                RunTotals.NONE);
    }

    /** A pass lasts from its first task to its last, and has the worst of their outcomes. */
    private static TaskState stateOfPass(Node pass) {
        Instant start = Instant.MAX;
        Instant end = Instant.MIN;
        Outcome worst = Outcome.SUCCESS;
        boolean running = false;
        for (Node task = pass.firstChild; task != null; task = task.next) {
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

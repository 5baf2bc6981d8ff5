package io.millrace.designer.run;

import io.millrace.api.Wording;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.RunEvent;
import io.millrace.core.event.RunListener;
import io.millrace.core.model.StepPath;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds events into a tree as they come, on the run's threads and in bounded memory, so the window never slows the run. */
final class RunRecorder implements RunListener {
    private static final int MOST_MESSAGES = 5_000;
    private static final int MOST_ERRORS = 1_000;

    private final Map<StepPath, Branch> branches = new HashMap<>();
    private int messages;
    private int errors;

    private sealed interface Entry {}

    private record Message(RunEvent event) implements Entry {}

    private static final class Branch implements Entry {
        private final RunEvent start;
        private final List<Entry> entries = new ArrayList<>();
        private TaskState state;
        private long dropped;

        Branch(RunEvent start) {
            this.start = start;
            this.state = TaskState.started(start.time());
        }
    }

    @Override
    public synchronized void onEvent(RunEvent event) {
        Branch owner = nearest(event.source());
        if (event.kind() == EventKind.ON_PRE_EXECUTE) {
            Branch branch = new Branch(event);
            branches.put(event.source(), branch);
            if (owner != null) {
                owner.entries.add(branch);
            }
        } else if (owner != null) {
            owner.state = owner.state.after(event);
            if (event.kind() == EventKind.ON_ERROR) {
                keep(event, owner, errors++ < MOST_ERRORS);
            } else if (event.kind() == EventKind.ON_WARNING || event.kind() == EventKind.ON_INFORMATION) {
                keep(event, owner, messages++ < MOST_MESSAGES);
            }
        }
    }

    private static void keep(RunEvent event, Branch owner, boolean room) {
        if (room) {
            owner.entries.add(new Message(event));
        } else {
            owner.dropped++;
        }
    }

    private @Nullable Branch nearest(StepPath path) {
        Branch branch = branches.get(path);
        return branch != null || path.isPackage() ? branch : nearest(path.parent());
    }

    synchronized RunSnapshot snapshot() {
        Map<StepPath, TaskState> tasks = new HashMap<>();
        branches.forEach((path, branch) -> tasks.put(path, branch.state));
        List<ResultRow> rows = new ArrayList<>();
        Branch root = branches.get(StepPath.PACKAGE);
        if (root != null) {
            flatten(root, 0, rows);
        }
        return new RunSnapshot(Instant.now(), tasks, rows);
    }

    private static void flatten(Branch branch, int depth, List<ResultRow> rows) {
        StepPath path = branch.start.source();
        rows.add(new ResultRow(
                depth, EventKind.ON_PRE_EXECUTE, path, nameOf(branch.start), branch.state.progress(), branch.state));
        for (Entry entry : branch.entries) {
            if (entry instanceof Branch inner) {
                flatten(inner, depth + 1, rows);
            } else if (entry instanceof Message message) {
                RunEvent event = message.event();
                rows.add(new ResultRow(
                        depth + 1,
                        event.kind(),
                        event.source(),
                        event.source().equals(path) ? "" : nameOf(event),
                        event.message(),
                        null));
            }
        }
        if (branch.dropped > 0) {
            rows.add(new ResultRow(
                    depth + 1,
                    EventKind.ON_INFORMATION,
                    path,
                    "",
                    Wording.count(branch.dropped, "more message") + " not shown. millrace run prints them all.",
                    null));
        }
    }

    private static String nameOf(RunEvent event) {
        return event.source().isPackage() ? event.packageName() : event.source().name();
    }
}

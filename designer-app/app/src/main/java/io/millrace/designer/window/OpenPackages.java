package io.millrace.designer.window;

import io.millrace.designer.workspace.Workspace;
import io.millrace.designer.workspace.Workspaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The packages that have tabs, in their order. There is always one in front. */
final class OpenPackages {
    private final Workspaces workspaces;
    private final List<OpenPackage> all = new ArrayList<>();
    private final List<Runnable> listeners = new ArrayList<>();
    private OpenPackage front;
    private boolean telling;
    private boolean stale;

    OpenPackages(Workspaces workspaces) {
        this.workspaces = workspaces;
        workspaces.onAdded(this::adopt);
        this.front = of(workspaces.add());
    }

    private void adopt(Workspace workspace) {
        OpenPackage added = OpenPackage.of(workspace);
        all.add(added);
        added.runner().onChange(this::changed);
        workspace.onChange(this::changed);
    }

    private OpenPackage of(Workspace workspace) {
        return all.stream()
                .filter(open -> open.workspace().equals(workspace))
                .findFirst()
                .orElseThrow();
    }

    /** Calls the listener now, and whenever a package has come, gone, come to the front, changed or run on. */
    void onChange(Runnable listener) {
        listeners.add(listener);
        listener.run();
    }

    /** Tells the listener of the package in front, now and whenever that is another. */
    void onFront(Consumer<OpenPackage> listener) {
        List<OpenPackage> told = new ArrayList<>();
        onChange(() -> {
            if (!told.contains(front)) {
                told.clear();
                told.add(front);
                listener.accept(front);
            }
        });
    }

    List<OpenPackage> all() {
        return List.copyOf(all);
    }

    OpenPackage front() {
        return front;
    }

    Optional<OpenPackage> holding(Path file) {
        return workspaces.holding(file).map(this::of);
    }

    void show(OpenPackage chosen) {
        if (!chosen.equals(front)) {
            front.workspace().finishTyping();
            front = chosen;
            changed();
        }
    }

    /** Takes 1 for the next package or -1 for the one before, and goes round at the ends. */
    void showNeighbour(int direction) {
        show(all.get(Math.floorMod(all.indexOf(front) + direction, all.size())));
    }

    /** Adds a tab with an empty package, and brings it to the front. */
    OpenPackage showNew() {
        show(of(workspaces.add()));
        return front;
    }

    /** Returns the package in front if that is blank, and otherwise a new one in front. */
    OpenPackage showBlank() {
        return front.isBlank() ? front : showNew();
    }

    /** Asks nothing. An empty package takes the place of the last. */
    void remove(OpenPackage leaving) {
        if (all.size() == 1) {
            showNew();
        } else if (leaving.equals(front)) {
            showNeighbour(all.indexOf(front) == all.size() - 1 ? -1 : 1);
        }
        all.remove(leaving);
        workspaces.remove(leaving.workspace());
        changed();
    }

    private void changed() {
        // Panes that a listener makes may change their workspace, before the listeners after it have had their turn.
        stale = true;
        if (!telling) {
            telling = true;
            try {
                while (stale) {
                    stale = false;
                    List.copyOf(listeners).forEach(Runnable::run);
                }
            } finally {
                telling = false;
            }
        }
    }
}

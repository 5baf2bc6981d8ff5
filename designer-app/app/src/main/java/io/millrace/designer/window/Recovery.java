package io.millrace.designer.window;

import io.millrace.core.model.PackageDefinition;
import io.millrace.core.store.PackageFile;
import io.millrace.designer.widget.Background;
import io.millrace.designer.workspace.UnsavedWork;
import io.millrace.designer.workspace.Workspace;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import javax.swing.Timer;

/** Puts a package's unsaved changes aside as they are made. */
final class Recovery {
    private static final int QUIET_MILLIS = 1_000;

    private final Workspace workspace;
    private final UnsavedWork store;
    private final Timer timer = new Timer(QUIET_MILLIS, null);
    private final Runnable restart = timer::restart;
    private long issued;
    private long applied;

    Recovery(Workspace workspace) {
        this.workspace = workspace;
        this.store = new UnsavedWork(workspace.home());
        timer.setRepeats(false);
        timer.addActionListener(event -> inBackground(puttingAside()));
        workspace.onChange(restart);
    }

    /** Returns the slow work that puts the present state aside, or drops the copy if all is saved. */
    Runnable puttingAside() {
        PackageDefinition definition = workspace.isProjectDirty()
                ? workspace.definition()
                : workspace.definition().withProject(null);
        Path origin = workspace.file().map(PackageFile::path).orElse(null);
        return inOrder(workspace.isDirty() ? () -> store.keep(definition, origin) : store::drop);
    }

    void stop() {
        workspace.forget(restart);
        timer.stop();
    }

    /** Stops, and returns the slow work that drops the copy. */
    Runnable closing() {
        stop();
        return inOrder(store::drop);
    }

    /** Threads may overtake each other, and an older state must never replace a newer. */
    private Runnable inOrder(Runnable write) {
        long number = ++issued;
        return () -> {
            synchronized (this) {
                if (number > applied) {
                    applied = number;
                    write.run();
                }
            }
        };
    }

    private void inBackground(Runnable work) {
        Background.once(Executors.callable(work, true), done -> {}, workspace::notice);
    }
}

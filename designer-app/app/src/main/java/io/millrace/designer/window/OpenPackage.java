package io.millrace.designer.window;

import io.millrace.designer.debug.Breakpoints;
import io.millrace.designer.run.Runner;
import io.millrace.designer.workspace.Workspace;

/** What a package has for as long as it has a tab, even if that never comes to the front. */
record OpenPackage(Workspace workspace, Breakpoints breakpoints, Runner runner, Recovery recovery, Banners banners) {
    static OpenPackage of(Workspace workspace) {
        Breakpoints breakpoints = new Breakpoints(workspace);
        return new OpenPackage(
                workspace, breakpoints, new Runner(workspace, breakpoints), new Recovery(workspace), new Banners());
    }

    /** Returns whether this is a new package in which nothing was ever done, so that another may take its place. */
    boolean isBlank() {
        return workspace.file().isEmpty()
                && !workspace.isDirty()
                && !workspace.hasUnappliedText()
                && !workspace.canUndo()
                && !workspace.canRedo()
                && !runner.isRunning();
    }
}

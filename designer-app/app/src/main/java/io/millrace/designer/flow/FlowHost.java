package io.millrace.designer.flow;

import io.millrace.core.model.StepPath;
import io.millrace.designer.debug.Breakpoints;
import io.millrace.designer.workspace.Workspace;
import java.util.function.Consumer;

/**
 * What a canvas asks of the window around it.
 *
 * @param open shows a data flow's canvas, or any other step's editor
 */
record FlowHost(
        Workspace workspace,
        Breakpoints breakpoints,
        Consumer<StepPath> open,
        Consumer<StepPath> showHandlers,
        Consumer<StepPath> runAlone) {}

package io.millrace.designer.canvas;

/** How far a node has come in a run. */
public enum RunState {
    RUNNING,
    PAUSED,
    SUCCEEDED,
    FAILED,
    CANCELLED
}

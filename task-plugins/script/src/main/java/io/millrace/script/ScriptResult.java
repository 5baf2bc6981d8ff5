package io.millrace.script;

/** How a {@link Script} that returns ends its task. */
public enum ScriptResult {
    /** The task succeeds, unless it has fired errors. */
    SUCCESS,
    /** The task fails, with an error event that says so. */
    FAILURE
}

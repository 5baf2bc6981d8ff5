package io.millrace.script;

/** How a {@link Script} that returns ends its task. */
public enum ScriptResult {
    SUCCESS,
    FAILURE
}

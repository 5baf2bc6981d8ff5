package io.millrace.script.rows;

import io.millrace.script.AbstractScript;

/** What the generated class {@code ScriptComponent} extends. Its rows belong to the thread that Millrace calls it on. */
public abstract class ComponentScript extends AbstractScript {
    private final ScriptRun run = ScriptRun.creating();

    /** Joins the component that is starting on this thread. */
    protected ComponentScript() {}

    /** A piece of a script. */
    @FunctionalInterface
    public interface Work {
        /** Runs it. */
        void run() throws Exception;
    }

    /** Called once, before the first row. */
    public void start() throws Exception {}

    /** Called once after the last row, unless the data flow has failed. It may add rows. */
    public void finish() throws Exception {}

    /** For generated code: returns what moves the rows. */
    protected final ScriptRun scriptRun() {
        return run;
    }

    /** For generated code: hands the row in hand to {@code processRow}, or calls a source's {@code createRows}. */
    protected abstract void dispatch() throws Exception;

    /** For generated code: calls a destination's {@code close}. */
    protected void dispose() throws Exception {}
}

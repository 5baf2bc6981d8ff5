package io.millrace.api.flow;

/** What the user wants done with a component's bad rows. */
public enum OnError {
    /** The earliest bad row fails the data flow. */
    FAIL,
    /** It leaves by the component's error output, with the column and the reason. */
    REDIRECT,
    /**
     * It goes on with a null for the value at fault. Expressions then give null by themselves; a row that a component rejects
     * all the same is dropped and counted.
     */
    IGNORE
}

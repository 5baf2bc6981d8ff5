package io.millrace.api.flow;

/**
 * Implemented by the settings of a component whose result would be wrong if rows of several files reached it as one
 * stream, as when a value is carried from one row to the next.
 */
public interface SeveralFilesCheck {
    /**
     * Throws a {@code MillraceException} to refuse the data flow. Called before any row moves, if an upstream source
     * {@linkplain SourcePlan#readsSeveralFiles reads several files}.
     */
    void checkSeveralFiles();

    /**
     * The same for rows that an upstream component passes on from several inputs, one after another, as Union All
     * does. It is not called if the rows have been sorted or grouped since.
     *
     * @param union that component's name
     */
    default void checkSeveralInputs(String union) {}
}

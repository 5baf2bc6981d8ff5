package io.millrace.core.debug;

import io.millrace.core.model.StepPath;

/**
 * Pauses a run to show the rows that leave by one output of a component.
 *
 * @param condition over the rows' columns, for those to pause at; or "" for every batch
 */
public record DataViewer(StepPath component, String output, String condition) {
    public boolean isAt(StepPath otherComponent, String otherOutput) {
        return component.equals(otherComponent) && output.equals(otherOutput);
    }
}

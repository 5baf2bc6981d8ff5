package io.millrace.core.checkpoint;

import io.millrace.api.task.Enumerator;
import java.util.List;

/** One line of a checkpoint. A key leads to one execution of a step, by task names, pass numbers and called files. */
sealed interface Entry {
    /** A package has started, and these are its {@code System} variables. */
    record Began(List<String> key, Changes changes) implements Entry {}

    /** A step has done its work; if handlers are due, its OnPostExecute has not yet succeeded. */
    record Finished(List<String> key, Changes changes, boolean handlersDue) implements Entry {}

    /** A Foreach has listed its passes. */
    record Listed(List<String> key, List<Enumerator.Pass> passes) implements Entry {}

    /** These passes of a loop have all succeeded. */
    record Passes(List<String> key, long first, long last, Changes changes) implements Entry {}

    /** A step is to run again from its start. */
    record Forgotten(List<String> key) implements Entry {}

    /** What a step was like when it first finished. */
    record Shape(Place place, String digest) implements Entry {}

    /**
     * A step as it is stored.
     *
     * @param file that of a called package, or "" for the one that was started
     * @param task its path, or "" for the package
     */
    record Place(String file, String task) {}
}

package io.millrace.designer.api;

import io.millrace.api.Plugin;
import javax.swing.JComponent;

/**
 * A hand-written editor, which takes the place of the one generated from a plugin's settings. List each implementation
 * in {@code META-INF/services/io.millrace.designer.api.Editor}, in the JAR of its plugin.
 *
 * <p>The designer supplies the dialog, with the step's name, its problems, OK and Cancel.
 */
public interface Editor<S extends Record> {
    /** Returns the plugin that this edits. */
    Class<? extends Plugin<S>> plugin();

    /** Builds the body of the dialog, on the event thread, each time that it opens. */
    JComponent create(EditorContext<S> context);
}

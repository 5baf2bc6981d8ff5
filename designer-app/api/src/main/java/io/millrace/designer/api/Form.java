package io.millrace.designer.api;

import javax.swing.JComponent;

/** Lays out labelled rows, top to bottom. The designer implements it. */
public interface Form {
    /** Adds a setting's label and standard field, with its help and, where it can have one, its expression button. */
    Form setting(String setting);

    /** Adds several settings side by side. */
    Form settings(String... settings);

    /** Adds a component of the editor's own, as high as it prefers, under a label that may be "". */
    Form row(String label, JComponent component);

    /** Adds a component, such as a table in a scroll pane, that takes a share of the spare height. */
    Form growingRow(String label, JComponent component);

    /** Starts a new tab; the rows added next go on it. A form with tabs starts with this call. */
    Form tab(String title);

    /** Returns the finished form. */
    JComponent panel();
}

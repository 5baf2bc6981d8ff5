package io.millrace.flatfile;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import javax.swing.JComponent;
import javax.swing.JLabel;

/** Edits a Flat File Destination. */
public final class FlatFileDestinationEditor implements Editor<FlatFileDestination.Settings> {
    @Override
    public Class<FlatFileDestination> plugin() {
        return FlatFileDestination.class;
    }

    @Override
    public JComponent create(EditorContext<FlatFileDestination.Settings> context) {
        JLabel note = new JLabel();
        note.setName("columnsNote");
        note.putClientProperty("FlatLaf.styleClass", "muted");
        context.onChange(settings -> note.setText(
                settings.columns().isEmpty()
                        ? "None is ticked, so all columns are written, also ones added later."
                        : "Only the ticked columns are written. Tick none to write all."));
        return context.form()
                .setting("path")
                .setting("header")
                .settings("separator", "lineEnd", "encoding")
                .growingRow("Columns", context.field("columns"))
                .row("", note)
                .panel();
    }
}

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
        context.onChange(settings -> note.setText(note(settings)));
        return context.form()
                .tab("General")
                .setting("path")
                .settings("format", "separator")
                .settings("header", "append", "forExcel")
                .setting("columns")
                .setting("widths")
                .row("", note)
                .tab("Advanced")
                .setting("layout")
                .setting("lineEnd")
                .setting("encoding")
                .setting("byteOrderMark")
                .setting("decimalMark")
                .panel();
    }

    private static String note(FlatFileDestination.Settings settings) {
        if (settings.sharesLayout()) {
            return "The shared layout settles the format, header, columns, separator and encoding.";
        }
        if (settings.format() != FileFormat.DELIMITED) {
            return "A value that is wider than its column is an error.";
        }
        return settings.columns().isEmpty()
                ? "None is ticked, so all columns are written, also ones added later."
                : "Only the ticked columns are written. Tick none to write all.";
    }
}

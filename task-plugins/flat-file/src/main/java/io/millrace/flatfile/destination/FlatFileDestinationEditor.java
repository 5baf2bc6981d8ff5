package io.millrace.flatfile.destination;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import javax.swing.JComponent;
import javax.swing.JLabel;

/** Lays out the settings form of a Flat File Destination in the designer. */
public final class FlatFileDestinationEditor implements Editor<FlatFileDestination.Settings> {
    @Override
    public Class<FlatFileDestination> plugin() {
        return FlatFileDestination.class;
    }

    @Override
    public JComponent create(EditorContext<FlatFileDestination.Settings> context) {
        JLabel note = new JLabel("The shared layout sets the format, header, columns, separator and encoding.");
        note.setName("layoutNote");
        note.putClientProperty("FlatLaf.styleClass", "muted");
        context.onChange(settings -> note.setVisible(settings.sharesLayout()));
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
                .setting("parts")
                .settings("lineEnd", "encoding")
                .settings("byteOrderMark", "allowEmptyRows")
                .setting("decimalMark")
                .settings("quoting", "quote")
                .settings("alignLeft", "widthUnit")
                .setting("title")
                .tab("Fields")
                .setting("fields")
                .panel();
    }
}

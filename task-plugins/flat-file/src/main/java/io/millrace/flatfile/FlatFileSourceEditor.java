package io.millrace.flatfile;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import java.awt.FlowLayout;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;

/** Edits a Flat File Source beside a preview of its rows. */
public final class FlatFileSourceEditor implements Editor<FlatFileSource.Settings> {
    @Override
    public Class<FlatFileSource> plugin() {
        return FlatFileSource.class;
    }

    @Override
    public JComponent create(EditorContext<FlatFileSource.Settings> context) {
        PreviewPanel preview = new PreviewPanel();
        SourceDraft draft = new SourceDraft(context, preview::display);
        JButton propose = new JButton("Read Columns from File");
        propose.setName("proposeColumns");
        propose.addActionListener(event -> draft.proposeColumns());
        JPanel actions = new JPanel(new FlowLayout(FlowLayout.LEADING, 0, 0));
        actions.add(propose);
        JComponent panel = context.form()
                .tab("General")
                .setting("path")
                .settings("header", "separator", "encoding")
                .growingRow("Columns", context.field("columns"))
                .row("", actions)
                .growingRow("Preview", preview)
                .tab("Advanced")
                .setting("quote")
                .setting("decimalMark")
                .setting("trim")
                .setting("padShortRows")
                .setting("keepEmptyRows")
                .panel();
        context.onChange(settings -> {
            propose.setEnabled(settings.path().isSet());
            draft.changed(settings);
        });
        return panel;
    }
}

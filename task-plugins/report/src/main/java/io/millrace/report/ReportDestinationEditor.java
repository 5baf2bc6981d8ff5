package io.millrace.report;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import javax.swing.JComponent;

/** Spreads the destination's settings over three tabs. */
public final class ReportDestinationEditor implements Editor<ReportDestination.Settings> {
    @Override
    public Class<ReportDestination> plugin() {
        return ReportDestination.class;
    }

    @Override
    public JComponent create(EditorContext<ReportDestination.Settings> context) {
        return context.form()
                .tab("Report")
                .setting("path")
                .settings("title", "subtitle")
                .setting("paper")
                .setting("font")
                .tab("Columns")
                .setting("columns")
                .tab("Groups and totals")
                .settings("groups", "totals")
                .panel();
    }
}

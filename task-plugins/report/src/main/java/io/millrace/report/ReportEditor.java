package io.millrace.report;

import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import javax.swing.JComponent;

/** The Report task's editor, which can fetch the parameters from the report itself. */
public final class ReportEditor implements Editor<ReportSettings> {
    @Override
    public Class<ReportTask> plugin() {
        return ReportTask.class;
    }

    @Override
    public JComponent create(EditorContext<ReportSettings> context) {
        return context.form()
                .tab("Report")
                .settings("source", "connection", "server")
                .setting("query")
                .setting("template")
                .setting("report")
                .setting("path")
                .setting("font")
                .tab("Parameters")
                .row("", new ParameterList(context).panel())
                .setting("parameters")
                .tab("Table")
                .settings("title", "subtitle", "paper")
                .setting("columns")
                .tab("Groups and totals")
                .setting("groups")
                .setting("totals")
                .panel();
    }
}

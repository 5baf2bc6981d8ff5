package io.millrace.database.execute;

import io.millrace.database.editor.SqlFields;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import javax.swing.JComponent;

/** Gives the SQL most of the room, with the connection's tables beside it. */
public final class ExecuteSqlEditor implements Editor<SqlSettings> {
    @Override
    public Class<ExecuteSqlTask> plugin() {
        return ExecuteSqlTask.class;
    }

    @Override
    public JComponent create(EditorContext<SqlSettings> context) {
        JComponent sql = new SqlFields<>(context, SqlSettings::connection).sql("sql");
        JComponent form = context.form()
                .tab("SQL")
                .settings("connection", "source")
                .growingRow("", sql)
                .setting("file")
                .setting("procedure")
                .setting("allOrNothing")
                .tab("Parameters")
                .setting("parameters")
                .tab("Result")
                .setting("result")
                .setting("columns")
                .setting("table")
                .panel();
        context.onChange(settings -> sql.setVisible(settings.source() == SqlSettings.Source.SQL));
        return form;
    }
}

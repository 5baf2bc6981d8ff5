package io.millrace.database.flow;

import io.millrace.api.data.Field;
import io.millrace.api.setting.ColumnName;
import io.millrace.database.table.Names;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JComponent;

/** Edits a Database Lookup. */
public final class DatabaseLookupEditor implements Editor<DatabaseLookup.Settings> {
    @Override
    public Class<DatabaseLookup> plugin() {
        return DatabaseLookup.class;
    }

    @Override
    public JComponent create(EditorContext<DatabaseLookup.Settings> context) {
        ResultPanel preview =
                new ResultPanel("preview", "Shows some rows, and proposes keys and columns where there are none.");
        preview.addButton(
                "Read Columns",
                context,
                DatabaseLookup.Settings::connection,
                settings -> QueryPreview.of(settings, List.of(), context.variables()),
                result -> {
                    propose(result.columns(), context);
                    preview.display(result.answer());
                });
        return QueryPreview.form(context)
                .growingRow("", preview)
                .tab("Parameters")
                .setting("parameters")
                .tab("Columns")
                .setting("keys")
                .setting("columns")
                .tab("Matching")
                .setting("cache")
                .settings("noMatch", "duplicates")
                .setting("nullsMatch")
                .panel();
    }

    /** Columns that are named like the input's become keys, and the others are brought. */
    private static void propose(
            List<DatabaseSource.StoredColumn> found, EditorContext<DatabaseLookup.Settings> context) {
        List<DatabaseLookup.Key> keys = new ArrayList<>();
        List<DatabaseLookup.Brought> brought = new ArrayList<>();
        for (DatabaseSource.StoredColumn column : found) {
            Names.find(column.name(), context.inputColumns().fields(), Field::name)
                    .ifPresentOrElse(
                            input -> keys.add(new DatabaseLookup.Key(new ColumnName(input.name()), column.name())),
                            () -> brought.add(new DatabaseLookup.Brought(column.name(), column.type(), "")));
        }
        if (context.settings().keys().isEmpty()) {
            context.set("keys", keys);
        }
        if (context.settings().columns().isEmpty()) {
            context.set("columns", brought);
        }
    }
}

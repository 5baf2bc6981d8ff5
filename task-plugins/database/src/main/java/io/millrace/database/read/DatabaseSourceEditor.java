package io.millrace.database.read;

import io.millrace.api.flow.FilePreview;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import java.util.List;
import java.util.Map;
import javax.swing.JComponent;

/** Edits a Database Source. */
public final class DatabaseSourceEditor implements Editor<DatabaseSource.Settings> {
    @Override
    public Class<DatabaseSource> plugin() {
        return DatabaseSource.class;
    }

    @Override
    public JComponent create(EditorContext<DatabaseSource.Settings> context) {
        context.showPreview((settings, variables, connections) -> {
            FilePreview sample = QueryForm.sample(settings, settings.columns(), variables, connections);
            List<DatabaseSource.StoredColumn> columns = sample.columns().stream()
                    .map(column -> settings.columns().stream()
                            .filter(own -> own.name().equals(column.name()))
                            .findFirst()
                            .map(own -> own.withType(column.type(), ""))
                            .orElseGet(() -> new DatabaseSource.StoredColumn(column.name(), column.type())))
                    .toList();
            return (draft, chosen, rows) ->
                    new FilePreview(sample.columns(), sample.rows(), sample.notes(), Map.of("columns", columns));
        });
        return QueryForm.start(context)
                .tab("Parameters")
                .setting("parameters")
                .tab("Columns")
                .setting("columns")
                .tab("Incremental")
                .setting("incremental")
                .setting("incrementalColumn")
                .settings("destinationConnection", "destinationTable")
                .setting("destinationColumn")
                .settings("overlap", "overlapCount")
                .setting("ties")
                .setting("allowRepeats")
                .tab("Partitions")
                .setting("partitionColumn")
                .setting("partitions")
                .panel();
    }
}

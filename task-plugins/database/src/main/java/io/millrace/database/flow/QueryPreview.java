package io.millrace.database.flow;

import io.millrace.api.Wording;
import io.millrace.api.connection.Database;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Variables;
import io.millrace.database.editor.SqlFields;
import io.millrace.database.table.Query;
import io.millrace.database.table.SqlColumn;
import io.millrace.designer.api.EditorContext;
import io.millrace.designer.api.Form;
import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.jspecify.annotations.Nullable;

/** The columns and first rows of a table or query, for an editor. */
record QueryPreview(List<DatabaseSource.StoredColumn> columns, ResultPanel.Answer answer) {
    private static final int ROWS = 100;
    private static final int BYTES = 1 << 20;
    private static final int LONGEST_CELL = 200;

    /** Returns the work of reading them, with the types that are stored. */
    static Database.Work<QueryPreview> of(
            QuerySettings settings, List<DatabaseSource.StoredColumn> stored, Variables variables) {
        return session -> {
            Query query = settings.toQuery(session, variables);
            List<SqlColumn> found = query.describe(session);
            List<String> notes = new ArrayList<>();
            List<DatabaseSource.StoredColumn> columns = Snapshot.update(stored, found, notes::add);
            Schema schema = Snapshot.schemaOf(columns);
            try (RowReader reader = new RowReader(session, Selection.all(query, found, schema))) {
                Optional<RowReader.Chunk> chunk = reader.read(new RowReader.Buffers(schema), BYTES, ROWS);
                List<List<String>> rows =
                        chunk.map(first -> cells(first.rows())).orElse(List.of());
                Optional<String> problem =
                        chunk.flatMap(RowReader.Chunk::bad).map(bad -> "Row " + bad.number() + ": " + bad.reason());
                notes.add(
                        0,
                        problem.orElse(Wording.count(columns.size(), "column") + ", and the first "
                                + Wording.count(rows.size(), "row") + "."));
                return new QueryPreview(
                        columns,
                        new ResultPanel.Answer(schema.names(), rows, String.join(" ", notes), problem.isPresent()));
            }
        };
    }

    private static List<List<String>> cells(Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> batch.columns().stream()
                        .map(column -> cell(column.getObject(row)))
                        .toList())
                .toList();
    }

    private static String cell(@Nullable Object value) {
        String text = value == null ? "NULL" : TextFormatter.format(value);
        return text.length() > LONGEST_CELL ? text.substring(0, LONGEST_CELL) + "..." : text;
    }

    /** Starts the form of a component that reads a table or query. */
    static <S extends Record & QuerySettings> Form form(EditorContext<S> context) {
        SqlFields<S> fields = new SqlFields<>(context, QuerySettings::connection);
        JComponent choose = fields.tableButton("table");
        JComponent query = fields.sql("query");
        JPanel chooser = new JPanel(new FlowLayout(FlowLayout.LEADING, 0, 0));
        chooser.add(choose);
        // One row for both, as a hidden row would keep its height.
        JPanel either = new JPanel(new BorderLayout());
        either.add(chooser, BorderLayout.NORTH);
        either.add(query, BorderLayout.CENTER);
        context.onChange(settings -> {
            chooser.setVisible(settings.read() == Reading.TABLE);
            query.setVisible(settings.read() == Reading.QUERY);
        });
        return context.form()
                .tab("General")
                .settings("connection", "read")
                .setting("table")
                .row("", either);
    }
}

package io.millrace.duckdb;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Schema;
import io.millrace.designer.api.Editor;
import io.millrace.designer.api.EditorContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import javax.swing.JComponent;
import javax.swing.Timer;

/** Lists the tables that a query can read, and works out its columns whenever the typing pauses. */
public final class SqlEditor implements Editor<SqlTransformation.Settings> {
    private static final int PAUSE_MILLIS = 500;
    private static final int MOST_NAMES = 12;

    @Override
    public Class<SqlTransformation> plugin() {
        return SqlTransformation.class;
    }

    @Override
    public JComponent create(EditorContext<SqlTransformation.Settings> context) {
        Note tables = new Note("tables");
        tables.say(tables(context));
        Note result = new Note("result");
        JComponent panel = context.form()
                .tab("Query")
                .row("Tables", tables)
                .growingRow("Query", context.field("query"))
                .row("", result.after("Derive Columns", () -> derive(context, result)))
                .tab("Parameters")
                .setting("parameters")
                .tab("Columns")
                .setting("columns")
                .settings("timeUnit", "offsets")
                .panel();
        Timer pause = new Timer(PAUSE_MILLIS, event -> {
            if (panel.isShowing()) {
                derive(context, result);
            }
        });
        pause.setRepeats(false);
        AtomicReference<List<Object>> seen = new AtomicReference<>(deciding(context.settings()));
        context.onChange(settings -> {
            if (!deciding(settings).equals(seen.getAndSet(deciding(settings)))) {
                // If the dialog closes before the new columns come, the run works them out and trusts no stale ones.
                context.set("columns", List.of());
                pause.restart();
            }
        });
        return panel;
    }

    private static List<Object> deciding(SqlTransformation.Settings settings) {
        return List.of(settings.query(), settings.parameters(), settings.timeUnit(), settings.offsets());
    }

    private static String tables(EditorContext<SqlTransformation.Settings> context) {
        List<String> lines = new ArrayList<>();
        for (Schema input : context.inputs()) {
            String feeder = context.feeders().get(lines.size());
            if (feeder.isEmpty()) {
                return "None yet. Each component that you connect to this one is a table.";
            }
            String names = input.names().stream().limit(MOST_NAMES).collect(Collectors.joining(", "));
            lines.add(Engine.identifier(feeder) + ": "
                    + (input.size() == 0 ? "its columns are not known yet" : names)
                    + (input.size() > MOST_NAMES ? " and " + (input.size() - MOST_NAMES) + " more" : ""));
        }
        return String.join("\n", lines);
    }

    private static void derive(EditorContext<SqlTransformation.Settings> context, Note result) {
        SqlTransformation.Settings settings = context.settings();
        if (settings.query().text().isBlank()) {
            result.say("");
            return;
        }
        if (context.inputs().contains(Schema.EMPTY)) {
            result.say("The columns of every input must be known first.");
            return;
        }
        try {
            Query query = new Query(settings, context.feeders(), context.inputs(), context.variables());
            context.inBackground(
                    () -> StoredColumn.of(query.columns()),
                    columns -> {
                        if (deciding(settings).equals(deciding(context.settings()))) {
                            context.set("columns", columns);
                            result.say(columns.stream()
                                    .limit(MOST_NAMES)
                                    .map(column -> column.name() + " " + column.type())
                                    .collect(Collectors.joining(
                                            ", ", Wording.count(columns.size(), "column") + ": ", "")));
                        }
                    },
                    result::complain);
        } catch (MillraceException badParameter) {
            result.complain(badParameter.getMessage());
        }
    }
}

package io.millrace.database.read;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.connection.SqlWords;
import io.millrace.api.dialect.TableName;
import io.millrace.api.flow.DownstreamComponent;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.RowRoutes;
import io.millrace.database.SqlErrors;
import io.millrace.database.write.DatabaseDestination;
import io.millrace.database.write.SqlCommand;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Refuses an incremental load that adds rows to another destination without loading them into the watermark's table.
 * Such rows do not raise the watermark, so the next run could read them, and add them, again.
 */
record WatermarkBypass(DatabaseSource.Settings settings, FlowContext context) {
    /** The words with which an INSERT skips or updates a row that is already there. */
    private static final Set<String> CONDITIONS = Set.of("CONFLICT", "DUPLICATE", "IGNORE", "REPLACE", "EXISTS");

    void check(RowRoutes routes) {
        List<DownstreamComponent> all = routes.components();
        List<DownstreamComponent> writers = all.stream()
                .filter(component -> component.kind() == DownstreamComponent.Kind.WRITES)
                .toList();
        List<DownstreamComponent> loads = loadsOfTable(all);
        for (DownstreamComponent component : all) {
            List<DownstreamComponent> main = loads.isEmpty() ? likelyLoads(writers, component) : loads;
            if (!main.isEmpty()
                    && !main.contains(component)
                    && (routes.addsRows(component) || inserts(component))
                    && routes.bypasses(component, main)
                    && !(loads.isEmpty() && isView())) {
                throw refusal(component);
            }
        }
    }

    private MillraceException refusal(DownstreamComponent component) {
        String name = Wording.quote(component.name());
        return new MillraceException(name + " adds rows that do not all reach "
                + Wording.quote(settings.destinationTable()) + ", so the next run could add them again. Let " + name
                + " upsert, or write a new file in each run; or set \"destinationTable\" to a view of both tables."
                + " If getting rows again does no harm there, turn on \"allowRepeats\".");
    }

    /** Of several tables with the name, this prefers the one that is given with the same connection and schema. */
    private List<DownstreamComponent> loadsOfTable(List<DownstreamComponent> all) {
        List<DownstreamComponent> named =
                loads(all, DatabaseDestination.loadsOf(settings.destinationTable(), context)::contains);
        List<DownstreamComponent> connected =
                orElse(loads(named, load -> load.connection().equals(settings.watermarkConnection())), named);
        return orElse(loads(connected, load -> load.table().equalsIgnoreCase(settings.destinationTable())), connected);
    }

    /** Returns the destinations from which a later step may fill the table, if this flow does not load it. */
    private static List<DownstreamComponent> likelyLoads(List<DownstreamComponent> writers, DownstreamComponent other) {
        List<DownstreamComponent> tables = loads(writers, load -> true);
        return tables.size() == 1
                ? tables
                : writers.stream().filter(writer -> !writer.equals(other)).toList();
    }

    private static List<DownstreamComponent> loads(
            List<DownstreamComponent> components, Predicate<DatabaseDestination.Settings> test) {
        return components.stream()
                .filter(component ->
                        component.settings() instanceof DatabaseDestination.Settings load && test.test(load))
                .toList();
    }

    private static List<DownstreamComponent> orElse(List<DownstreamComponent> first, List<DownstreamComponent> second) {
        return first.isEmpty() ? second : first;
    }

    private static boolean inserts(DownstreamComponent component) {
        if (!(component.settings() instanceof SqlCommand.Settings command)) {
            return false;
        }
        SqlWords words = new SqlWords(command.sql().text());
        return words.verbs().contains("INSERT") && Collections.disjoint(words.tokens(), CONDITIONS);
    }

    /** A view can cover all the tables that the flow loads. */
    private boolean isView() {
        String name = TableName.parse(settings.destinationTable()).table();
        try {
            return context.connections()
                    .database(settings.watermarkConnection().name())
                    .call(session -> {
                        try (ResultSet views =
                                session.getMetaData().getTables(null, null, "%", new String[] {"VIEW"})) {
                            while (views.next()) {
                                if (name.equalsIgnoreCase(views.getString("TABLE_NAME"))) {
                                    return true;
                                }
                            }
                            return false;
                        }
                    });
        } catch (SQLException e) {
            throw SqlErrors.failure("Cannot find out whether " + Wording.quote(name) + " is a view", e);
        }
    }
}

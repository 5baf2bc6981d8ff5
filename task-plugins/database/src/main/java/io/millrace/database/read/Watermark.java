package io.millrace.database.read;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.connection.Database;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.Value;
import io.millrace.api.data.ValueException;
import io.millrace.api.dialect.SqlColumn;
import io.millrace.api.dialect.SqlValues;
import io.millrace.api.flow.DownstreamComponent;
import io.millrace.api.flow.FlowContext;
import io.millrace.database.SqlErrors;
import io.millrace.database.table.NameMatcher;
import io.millrace.database.table.QueryCursor;
import io.millrace.database.table.SqlQuery;
import io.millrace.database.table.SqlTable;
import io.millrace.database.table.ValueConverter;
import io.millrace.database.write.DatabaseDestination;
import io.millrace.database.write.SqlCommand;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The watermark of an incremental load. It restricts a source to the rows past the highest value in the destination
 * table, and to the new ones among those that equal it or have a null.
 *
 * @param threshold the highest value less the overlap; null if the destination has only nulls
 * @param tied which of the rows that equal the mark are loaded already; null if none of them is to be read
 * @param nulls the same for the rows with a null
 */
record Watermark(
        @Nullable Serializable threshold, WatermarkTies.@Nullable Loaded tied, WatermarkTies.@Nullable Loaded nulls)
        implements Serializable {
    /** Looks at the destination table. The result is empty if all rows are new. */
    static Optional<Watermark> find(
            SourceSelection all, Database source, DatabaseSource.Settings settings, FlowContext context) {
        SqlColumn column = growingColumn(all, settings);
        DataType type = all.schema().field(all.columns().indexOf(column)).type();
        check(column, type, settings);
        String what = "Cannot find the highest " + Wording.quote(destinationColumn(settings)) + " in "
                + Wording.quote(settings.destinationTable());
        Optional<Watermark> found;
        try {
            found = lookUp(all, source, type, settings, context);
        } catch (SQLException e) {
            throw SqlErrors.failure(what, e);
        } catch (ValueException e) {
            throw new MillraceException(what + ": " + e.getMessage(), e);
        }
        context.events()
                .information(found.map(Watermark::threshold)
                        .map(mark -> "Reading the rows whose " + Wording.quote(column.name()) + " is past "
                                + SqlValues.show(mark) + ".")
                        .orElse("Reading all rows, as " + Wording.quote(settings.destinationTable())
                                + " has none yet."));
        return found;
    }

    private static Optional<Watermark> lookUp(
            SourceSelection all, Database source, DataType type, DatabaseSource.Settings settings, FlowContext context)
            throws SQLException {
        Database database =
                context.connections().database(settings.watermarkConnection().name());
        SqlTable table = database.call(session -> SqlTable.find(session, settings.destinationTable()))
                .orElse(null);
        if (table == null) {
            return Optional.empty();
        }
        SqlColumn stored = table.column(destinationColumn(settings));
        Serializable mark = database.call(session -> highest(session, table, stored, type))
                .map(highest -> (Serializable) lessOverlap(highest, settings))
                .orElse(null);
        // With an overlap, the rows that equal the highest value are past the mark.
        boolean hasTies = mark != null && settings.overlap().isZero() && settings.overlapCount() == 0;
        if (settings.ties() != DatabaseSource.Ties.COMPARE) {
            WatermarkTies.Loaded loaded =
                    settings.ties() == DatabaseSource.Ties.READ ? WatermarkTies.Loaded.none() : null;
            return mark == null ? Optional.empty() : Optional.of(new Watermark(mark, hasTies ? loaded : null, loaded));
        }
        List<String> sourceKey = settings.read() == ReadMode.TABLE
                ? source.call(session ->
                        SqlTable.require(session, settings.table(), "").primaryKey(session))
                : List.of();
        WatermarkTies rows = new WatermarkTies(
                settings,
                all,
                new WatermarkTies.Side(
                        source,
                        all.query(),
                        all.columns(),
                        all.columns().indexOf(growingColumn(all, settings)),
                        sourceKey),
                new WatermarkTies.Side(
                        database,
                        SqlQuery.of(table),
                        table.columns(),
                        table.columns().indexOf(stored),
                        database.call(table::primaryKey)),
                context);
        return mark == null && !hasRows(database, table)
                ? Optional.empty()
                : Optional.of(new Watermark(mark, hasTies ? rows.find(mark, type) : null, rows.find(null, type)));
    }

    /**
     * Refuses a data flow that would get tied rows a second time. That a row is missing from the destination table shows that it is
     * new only if the flow sends every row there by itself, or writes nothing but upserts.
     */
    void checkDownstream(List<DownstreamComponent> components, DatabaseSource.Settings settings) {
        boolean readsTies = tied != null && !tied.isAll();
        if (settings.ties() != DatabaseSource.Ties.COMPARE || !(readsTies || (nulls != null && !nulls.isAll()))) {
            return;
        }
        List<DownstreamComponent> writers = components.stream()
                .filter(component -> component.kind() == DownstreamComponent.Kind.WRITES
                        || component.settings() instanceof SqlCommand.Settings)
                .toList();
        if (writers.stream().allMatch(Watermark::upserts)) {
            return;
        }
        Optional<String> cause = writers.size() > 1
                ? Optional.of(Wording.quote(writers.get(0).name()) + " and "
                        + Wording.quote(writers.get(1).name()) + " both write rows")
                : components.stream()
                        .filter(Watermark::combinesRows)
                        .findFirst()
                        .map(component -> Wording.quote(component.name()) + " may combine or drop rows");
        if (cause.isPresent()) {
            throw new MillraceException("Some rows whose " + Wording.quote(settings.incrementalColumn()) + " is "
                    + SqlValues.show(readsTies ? threshold : null) + " are not in "
                    + Wording.quote(settings.destinationTable())
                    + " as the source has them. Since " + cause.get() + ", it is unclear whether they are new."
                    + WatermarkTies.ADVICE);
        }
    }

    private static boolean upserts(DownstreamComponent component) {
        return component.settings() instanceof DatabaseDestination.Settings load
                && load.mode() == DatabaseDestination.Mode.UPSERT;
    }

    /** This plugin's lookups are gatherers, but handle each row by itself. */
    private static boolean combinesRows(DownstreamComponent component) {
        return component.kind() == DownstreamComponent.Kind.COMBINES
                && !(component.settings() instanceof DatabaseLookup.Settings
                        || component.settings() instanceof DetectChanges.Settings);
    }

    private static boolean hasRows(Database database, SqlTable table) throws SQLException {
        return database.call(session -> {
            try (QueryCursor rows = new QueryCursor(session, SqlQuery.of(table), table.columns())) {
                return rows.next();
            }
        });
    }

    private static String destinationColumn(DatabaseSource.Settings settings) {
        return settings.destinationColumn().isEmpty() ? settings.incrementalColumn() : settings.destinationColumn();
    }

    private static SqlColumn growingColumn(SourceSelection all, DatabaseSource.Settings settings) {
        return NameMatcher.column(
                settings.headingOf(settings.incrementalColumn()),
                all.columns(),
                all.query().title());
    }

    /** Returns the selection for one reading of the new rows. */
    SourceSelection narrow(SourceSelection all, DatabaseSource.Settings settings) {
        SqlColumn column = growingColumn(all, settings);
        int position = all.columns().indexOf(column);
        DataType type = all.schema().field(position).type();
        SourceSelection.RowTest ofTies = testOf(tied);
        SourceSelection.RowTest ofNulls = testOf(nulls);
        return new SourceSelection(
                threshold == null ? all.query() : from(threshold, nulls != null, all.query(), column, type),
                all.columns(),
                all.schema(),
                position,
                (value, row) -> {
                    if (value == null) {
                        return ofNulls.passes(null, row);
                    }
                    int order = threshold == null ? 1 : ValueConverter.compare(value, threshold);
                    return order > 0 || (order == 0 && ofTies.passes(value, row));
                });
    }

    private static SourceSelection.RowTest testOf(WatermarkTies.@Nullable Loaded loaded) {
        if (loaded == null) {
            return (value, row) -> false;
        }
        RowMultiset left = loaded.rows().copy();
        return (value, row) -> !left.remove(RowMultiset.digest(row, loaded.parts()));
    }

    private static void check(SqlColumn column, DataType type, DatabaseSource.Settings settings) {
        String has = "The growing column " + Wording.quote(column.name()) + " has the type " + type + ".";
        if (!SqlValues.isDated(type) && !SqlValues.isExactNumber(type)) {
            throw new MillraceException(
                    has + " Choose an exact number, a date or a timestamp, or give it such a type.");
        }
        if (SqlValues.isDated(type)
                ? settings.overlapCount() != 0
                : !settings.overlap().isZero()) {
            throw new MillraceException(
                    has + " Give the overlap in " + (SqlValues.isDated(type) ? "time." : "numbers."));
        }
    }

    private static Object lessOverlap(Object highest, DatabaseSource.Settings settings) {
        if (highest instanceof BigDecimal decimal) {
            return decimal.subtract(BigDecimal.valueOf(settings.overlapCount()));
        }
        if (highest instanceof Number whole) {
            return Math.subtractExact(whole.longValue(), settings.overlapCount());
        }
        if (highest instanceof LocalDate day) {
            return day.atStartOfDay().minus(settings.overlap()).toLocalDate();
        }
        return ((Temporal) highest).minus(settings.overlap());
    }

    /** Returns a query for at least the rows from the value on. */
    private static SqlQuery from(Object least, boolean withNulls, SqlQuery query, SqlColumn column, DataType type) {
        String name = query.dialect().quote(column.name());
        String end = withNulls ? " OR " + name + " IS NULL)" : ")";
        if (query.dialect().ordersCorrectly(column, type)) {
            return query.where("(" + name + " >= ?" + end, List.of(parameter(least, type)));
        }
        // Where numbers sort before all text, one among the dates must be reported rather than skipped.
        return SqlValues.isDated(type)
                ? query.where("(" + name + " >= ? OR " + name + " < ''" + end, List.of(TextDates.before(least)))
                : query;
    }

    /** Returns a query for at least the rows that have the value, or a null. */
    static SqlQuery equalTo(@Nullable Object value, SqlQuery query, SqlColumn column, DataType type) {
        String name = query.dialect().quote(column.name());
        if (value == null) {
            return query.where(name + " IS NULL", List.of());
        }
        if (query.dialect().ordersCorrectly(column, type)) {
            return query.where(name + " = ?", List.of(parameter(value, type)));
        }
        return SqlValues.isDated(type)
                ? query.where(name + " BETWEEN ? AND ?", List.of(TextDates.before(value), TextDates.after(value)))
                : query;
    }

    private static Value parameter(Object value, DataType type) {
        return new Value(type.kind() == Kind.INT ? DataType.LONG : type, value);
    }

    private static Optional<Object> highest(Connection session, SqlTable table, SqlColumn column, DataType type)
            throws SQLException {
        String name = table.dialect().quote(column.name());
        Optional<Object> byDatabase = greatest(session, SqlQuery.of(table, "MAX(" + name + ")"), column, type);
        if (byDatabase.isEmpty() || table.dialect().ordersCorrectly(column, type)) {
            return byDatabase;
        }
        return greatest(session, from(byDatabase.get(), false, SqlQuery.of(table, name), column, type), column, type);
    }

    private static Optional<Object> greatest(Connection session, SqlQuery query, SqlColumn column, DataType type)
            throws SQLException {
        Object greatest = null;
        try (QueryCursor cursor = new QueryCursor(session, query, List.of(column))) {
            while (cursor.next()) {
                Object stored = cursor.get(0);
                Object value = stored == null ? null : ValueConverter.convert(stored, type);
                if (value != null && (greatest == null || ValueConverter.compare(value, greatest) > 0)) {
                    greatest = value;
                }
            }
        }
        return Optional.ofNullable(greatest);
    }
}

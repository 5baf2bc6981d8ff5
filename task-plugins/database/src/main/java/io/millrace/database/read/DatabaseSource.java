package io.millrace.database.read;

import io.millrace.api.ConnectedCheck;
import io.millrace.api.Problems;
import io.millrace.api.connection.Connections;
import io.millrace.api.connection.Database;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Variables;
import io.millrace.api.dialect.SqlColumn;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.DownstreamComponent;
import io.millrace.api.flow.Drift;
import io.millrace.api.flow.DriftChecker;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.Partitioning;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.RowRoutes;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.setting.Code;
import io.millrace.api.setting.ConnectionName;
import io.millrace.api.setting.Setting;
import io.millrace.database.statement.QueryParameter;
import io.millrace.database.statement.SqlParameters;
import io.millrace.database.table.NameMatcher;
import io.millrace.database.table.SourceQueries;
import io.millrace.database.table.SqlQuery;
import io.millrace.toolkit.table.SourceDrift;
import io.millrace.toolkit.value.DeclaredColumn;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The Database Source component, which streams the rows of a table or query: all of them, or those past a watermark.
 */
@ComponentInfo(
        id = "database-source",
        name = "Database Source",
        description = "Reads a table or a query, whole or from where the last load ended.",
        keywords = {"read table", "sql", "ole db source", "odbc", "jdbc", "input"},
        icon = "database-source.svg")
public final class DatabaseSource implements Source<DatabaseSource.Settings>, DriftChecker<DatabaseSource.Settings> {
    /** The settings of a Database Source. */
    public record Settings(
            @Setting(label = "Connection", connection = Connection.class)
            ConnectionName connection,

            @Setting(label = "Read") ReadMode read,

            @Setting(label = "Table", description = TABLE_HELP, required = true, onlyIf = "read=table")
            String table,

            @Setting(label = "Query", language = "sql", onlyIf = "read=query")
            Code query,

            @Setting(label = "Parameters", description = PARAMETERS_HELP, onlyIf = "read=query")
            List<QueryParameter> parameters,

            @Setting(label = "Columns", description = "With none, they are discovered each time that the flow starts.")
            List<StoredColumn> columns,

            @Setting(
                    label = "Read only new rows",
                    description = "Those past the highest value that a column has in the destination table.")
            boolean incremental,

            @Setting(
                    label = "Growing column",
                    description = "A number, date or timestamp that is higher in each new or changed row.",
                    required = true,
                    onlyIf = "incremental=true")
            String incrementalColumn,

            @Setting(
                    label = "Destination connection",
                    description = "Empty means the source's own.",
                    connection = Connection.class,
                    optional = true,
                    onlyIf = "incremental=true")
            ConnectionName destinationConnection,

            @Setting(
                    label = "Destination table",
                    description = "While it is missing or empty, all rows are read.",
                    required = true,
                    onlyIf = "incremental=true")
            String destinationTable,

            @Setting(
                    label = "Destination column",
                    description = "Empty means the one with the growing column's name.",
                    onlyIf = "incremental=true")
            String destinationColumn,

            @Setting(
                    label = "Overlap in time",
                    description = "Starts so much earlier, for rows that were committed late. Load by upsert.",
                    onlyIf = "incremental=true")
            Duration overlap,

            @Setting(label = "Overlap in numbers", description = "The same for a number.", onlyIf = "incremental=true")
            long overlapCount,

            @Setting(
                    label = "Ties and nulls",
                    description =
                            "Rows that equal the highest value, or have none: compare them with the destination's, read all or skip all.",
                    onlyIf = "incremental=true")
            Ties ties,

            @Setting(
                    label = "Allow repeats elsewhere",
                    description = "Lets the flow append rows that miss the destination table, and so may come again.",
                    onlyIf = "incremental=true")
            boolean allowRepeats,

            @Setting(
                    label = "Partition column",
                    description =
                            "A number, date or timestamp. Rows come in its order, and Spark reads ranges of it at once.")
            String partitionColumn,

            @Setting(
                    label = "Partitions",
                    description = "How many ranges, each with a session of its own.",
                    defaultValue = "8")
            int partitions)
            implements QuerySettings {
        /** Returns what the database calls a column that another setting names. */
        String headingOf(String column) {
            return NameMatcher.find(column, columns, StoredColumn::name)
                    .map(StoredColumn::headingOrName)
                    .orElse(column);
        }

        /** Returns the connection of the destination table. */
        ConnectionName watermarkConnection() {
            return destinationConnection.name().isEmpty() ? connection : destinationConnection;
        }

        Settings withColumns(List<StoredColumn> found) {
            return new Settings(
                    connection,
                    read,
                    table,
                    query,
                    parameters,
                    found,
                    incremental,
                    incrementalColumn,
                    destinationConnection,
                    destinationTable,
                    destinationColumn,
                    overlap,
                    overlapCount,
                    ties,
                    allowRepeats,
                    partitionColumn,
                    partitions);
        }
    }

    /** The handling of a row whose growing column equals the watermark or is null. */
    public enum Ties {
        COMPARE,
        READ,
        SKIP
    }

    /** A column, and the type that it is read as. */
    public record StoredColumn(
            @Setting(label = "Name", required = true) String name,
            @Setting(label = "Type") DataType type,

            @Setting(label = "Heading", description = "What the database calls the column, if not by its name.")
            String heading)
            implements DeclaredColumn {
        /** Creates a column that has the database's name. */
        public StoredColumn(String name, DataType type) {
            this(name, type, "");
        }

        @Override
        public String format() {
            return "";
        }

        @Override
        public StoredColumn withType(DataType otherType, String format) {
            return new StoredColumn(name, otherType, heading);
        }

        @Override
        public String headingOrName() {
            return heading.isEmpty() ? name : heading;
        }

        @Override
        public Optional<DeclaredColumn> withHeading(String otherHeading) {
            return Optional.of(new StoredColumn(name, type, otherHeading));
        }
    }

    private static final int MAX_PARTITIONS = 10_000;

    private @Nullable Split rows;
    private @Nullable Watermark watermark;
    private @Nullable WatermarkBypass bypass;
    private boolean spooled;

    @Override
    public void validate(Settings settings, Problems problems) {
        SqlParameters.check("parameters", QueryParameter.namesOf(settings.parameters()), problems);
        if (settings.overlapCount() < 0) {
            problems.error("overlapCount", "An overlap cannot be negative.");
        }
        if (settings.partitions() < 1 || settings.partitions() > MAX_PARTITIONS) {
            problems.error("partitions", "Give a number from 1 to " + MAX_PARTITIONS + ".");
        }
    }

    @Override
    public void validateConnected(Settings settings, ConnectedCheck check) {
        boolean grows = settings.incremental() && check.isKnown("incremental") && check.isKnown("incrementalColumn");
        settings.checkRead(
                check,
                List.of(
                        grows ? settings.headingOf(settings.incrementalColumn()) : "",
                        check.isKnown("partitionColumn") ? settings.headingOf(settings.partitionColumn()) : ""));
    }

    @Override
    public String summary(Settings settings) {
        return settings.read() == ReadMode.TABLE ? settings.table() : "Query";
    }

    /**
     * Refreshes the columns. It also finds the watermark and spools a shared session's rows, since no destination has
     * changed anything yet.
     */
    @Override
    public Settings refresh(Settings settings, FlowContext context) {
        Database reader = context.connections().database(settings.connection().name());
        try {
            SqlQuery query = reader.call(session -> settings.toQuery(session, context.variables()));
            Database database = query.statement().statement().isQuery()
                    ? reader
                    : context.connections()
                            .databaseToChange(settings.connection().name());
            boolean narrowed =
                    settings.incremental() || !settings.partitionColumn().isEmpty();
            List<SqlColumn> found = database.call(session -> UnsizedNumbers.measure(
                    session, query, narrowed ? query.describe(session) : query.start(session), settings.columns()));
            Settings fresh =
                    settings.withColumns(StoredColumns.update(settings.columns(), found, context.events()::warning));
            SourceSelection selection = SourceSelection.all(query, found, StoredColumns.schemaOf(fresh.columns()));
            watermark = settings.incremental()
                    ? Watermark.find(selection, database, settings, context).orElse(null)
                    : null;
            bypass = settings.incremental() && !settings.allowRepeats() ? new WatermarkBypass(settings, context) : null;
            if (watermark != null) {
                selection = watermark.narrow(selection, settings);
            }
            if (!settings.partitionColumn().isEmpty()) {
                KeyRanges ranges = KeyRanges.of(selection, settings);
                selection = selection.with(database.call(session -> ranges.within(KeyRanges.Range.ALL, session)));
            }
            spooled = database.isShared();
            if (spooled) {
                SourceQueries.note(context, query);
            }
            rows = spooled
                    ? SpooledRows.read(database, selection, context)
                    : StreamedRows.split(database, selection, settings::readFailure);
            return fresh;
        } catch (SQLException e) {
            throw settings.readFailure(e);
        }
    }

    @Override
    public SourcePlan plan(Settings settings, PlanContext context) {
        Schema schema = StoredColumns.schemaOf(settings.columns());
        return new SourcePlan() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public void checkDownstream(List<DownstreamComponent> components) {
                if (watermark != null) {
                    watermark.checkDownstream(components, settings);
                }
            }

            @Override
            public void checkRoutes(RowRoutes routes) {
                if (bypass != null) {
                    bypass.check(routes);
                }
            }

            @Override
            public List<Split> splits(FlowContext flow) {
                return List.of(Objects.requireNonNull(rows));
            }

            /**
             * A shared session is not partitioned: other sessions would not see its transaction's changes, or would
             * wait for its locks.
             */
            @Override
            public Optional<Partitioning<?>> partitioning() {
                return settings.partitionColumn().isEmpty() || spooled
                        ? Optional.empty()
                        : Optional.of(new SourcePartitioning(settings, watermark));
            }
        };
    }

    @Override
    public List<Drift> findDrift(Settings settings, Schema input, Variables variables, Connections connections) {
        if (settings.columns().isEmpty()) {
            return List.of();
        }
        try {
            return connections.database(settings.connection().name()).call(session -> {
                SqlQuery query = settings.toQuery(session, variables);
                if (!query.statement().statement().isQuery()) {
                    return List.of();
                }
                List<SqlColumn> found =
                        UnsizedNumbers.measure(session, query, query.describe(session), settings.columns());
                List<StoredColumn> columns = StoredColumns.update(List.of(), found, change -> {});
                return new SourceDrift(query.title(), settings.columns(), columns).all();
            });
        } catch (SQLException e) {
            throw settings.readFailure(e);
        }
    }
}

package io.millrace.database.table;

import io.millrace.api.MillraceException;
import io.millrace.api.connection.Database;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.TextParser;
import io.millrace.database.Product;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. */
final class MariaDbDialect extends Dialect {
    private static final int KEY_CHARACTERS = 700;
    private static final int SCALE_OF_PLAIN_FLOATS = 31;
    private static final int DATA_TRUNCATED = 1265;

    private final boolean mariaDb;

    MariaDbDialect(String version) {
        super(Product.MARIADB);
        this.mariaDb = version.contains("MariaDB");
    }

    @Override
    public boolean isRefusal(SQLException error) {
        return super.isRefusal(error) || error.getErrorCode() == DATA_TRUNCATED;
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return hasState(error, "42S02");
    }

    @Override
    SqlColumn column(Declaration column) {
        return switch (column.type().replace(" unsigned", "")) {
            case "year" -> column.as(DataType.INT, Limit.range(1901, 2155));
            case "bigint" -> column.as(column.type().endsWith("unsigned") ? DataType.decimal(20, 0) : DataType.LONG);
            case "int", "integer" -> column.as(column.type().endsWith("unsigned") ? DataType.LONG : DataType.INT);
            case "bit" -> column.as(column.precision() == 1 ? DataType.BOOLEAN : DataType.BYTES);
            case "binary" -> column.as(DataType.BYTES, Limit.exactBytes(column.precision()));
            case "uuid" -> column.as(DataType.UUID);
            case "float", "double" -> {
                SqlColumn floating = super.column(column).with(Limit.finite());
                yield column.scale() < SCALE_OF_PLAIN_FLOATS ? floating.with(Limit.scale(column.scale())) : floating;
            }
            default -> super.column(column);
        };
    }

    /** The driver's own getters give null for a zero date, true for a 2, and wrap a time of 25 hours. */
    @Override
    public @Nullable Object read(ResultSet row, int position, SqlColumn column) throws SQLException {
        Kind kind = column.type().kind();
        if (kind == Kind.TIMESTAMP) {
            return readTimestamp(row, position);
        }
        boolean asText = Values.isDated(column.type())
                || kind == Kind.TIME
                || (kind == Kind.BOOLEAN && !column.declared().equals("bit"));
        return asText ? row.getString(position) : super.read(row, position, column);
    }

    /** Even the driver's text has been through the JVM's time zone, so that serves only to find a date such as 2024-00-00. */
    @SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
    private static @Nullable Object readTimestamp(ResultSet row, int position) throws SQLException {
        String text = row.getString(position);
        if (text == null) {
            return null;
        }
        TextParser.parse(DataType.TIMESTAMP, text);
        GregorianCalendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        utc.setGregorianChange(new Date(Long.MIN_VALUE));
        return LocalDateTime.ofInstant(row.getTimestamp(position, utc).toInstant(), ZoneOffset.UTC);
    }

    @Override
    boolean isSinglePrecision(SqlColumn column) {
        return column.declared().startsWith("float");
    }

    /** As text, a date passes through no time zone. */
    @Override
    Object parameter(Object value) {
        return value instanceof Temporal ? TextFormatter.format(value) : super.parameter(value);
    }

    @Override
    public String typeName(DataType type, int keyColumns) {
        return switch (type.kind()) {
            case TEXT -> keyColumns == 0 ? "LONGTEXT" : "VARCHAR(" + KEY_CHARACTERS / keyColumns + ")";
            case BYTES -> keyColumns == 0 ? "LONGBLOB" : "VARBINARY(" + KEY_CHARACTERS / keyColumns + ")";
            case TIMESTAMP -> "DATETIME(6)";
            case TIMESTAMP_OFFSET -> "VARCHAR(40)";
            default -> super.typeName(type, keyColumns);
        };
    }

    /** The usual collations would take "a", "A" and "a " for one key. */
    @Override
    public String tableOptions() {
        return " ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE " + (mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin");
    }

    @Override
    public void requireTransactions(Connection connection, SqlTable table) throws SQLException {
        List<String> engines = Sql.texts(
                connection,
                """
                SELECT t.engine FROM information_schema.tables t JOIN information_schema.engines e ON e.engine = t.engine
                WHERE t.table_schema = ? AND t.table_name = ? AND e.transactions <> 'YES'""",
                table.name().schema().orElse(connection.getCatalog()),
                table.name().table());
        if (!engines.isEmpty()) {
            throw new MillraceException(table.title() + " uses the engine " + engines.get(0)
                    + ", which could not undo a failed load. Convert it to InnoDB.");
        }
    }

    @Override
    public void strictly(Connection connection, Database.Action work) throws SQLException {
        Sql.execute(
                connection,
                "SET @millrace_mode = @@SESSION.sql_mode, SESSION sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'");
        Restorer restorer = () -> Sql.execute(connection, "SET SESSION sql_mode = @millrace_mode");
        try (restorer) {
            work.run(connection);
        }
    }

    private interface Restorer extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }
}

package io.millrace.database.table;

import static java.util.stream.Collectors.joining;

import io.millrace.api.connection.Database;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.database.Product;
import io.millrace.database.SqlErrors;
import io.millrace.database.statement.JdbcValues;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a database names, reads and takes values. This class follows JDBC and standard SQL, and each product corrects it. */
public class Dialect {
    private final Product product;

    Dialect(Product product) {
        this.product = product;
    }

    /** Returns the dialect of the database at the other end. */
    public static Dialect of(Connection connection) throws SQLException {
        Product product = Product.of(connection);
        return switch (product) {
            case SQLITE -> new SqliteDialect();
            case POSTGRESQL -> new PostgresDialect();
            case MARIADB -> new MariaDbDialect(connection.getMetaData().getDatabaseProductVersion());
            case SQL_SERVER -> new SqlServerDialect();
            case OTHER -> new Dialect(product);
        };
    }

    /** Returns which database it is. */
    public final Product product() {
        return product;
    }

    /** Returns a column's name for a statement. */
    public final String quote(String name) {
        return product.quote(name);
    }

    /** Returns a table's name for a statement. */
    public final String quote(TableName name) {
        return product.quote(name.parts());
    }

    /** Returns the names of columns for a statement, with commas between them and a prefix before each. */
    public final String list(String prefix, List<SqlColumn> columns) {
        return columns.stream().map(column -> prefix + quote(column.name())).collect(joining(", "));
    }

    /** Runs work that may fail in an expected way. It is then undone, and the transaction around it can go on. */
    public final Optional<SQLException> attempt(
            Connection connection, Predicate<SQLException> expected, Database.Action work) throws SQLException {
        Savepoint mark = connection.getAutoCommit() ? null : connection.setSavepoint();
        SQLException failure = null;
        try {
            work.run(connection);
        } catch (SQLException e) {
            failure = e;
            if (!expected.test(e)) {
                throw e;
            }
            if (mark != null) {
                undo(connection, mark, e);
            }
        }
        if (mark != null && product != Product.SQL_SERVER && product != Product.OTHER) {
            connection.releaseSavepoint(mark);
        }
        return Optional.ofNullable(failure);
    }

    /** Where the error has ended the whole transaction, as a trigger can, throws one that nobody takes for a refusal. */
    private static void undo(Connection connection, Savepoint mark, SQLException cause) throws SQLException {
        try {
            connection.rollback(mark);
        } catch (SQLException e) {
            throw new SQLException(SqlErrors.plain(cause), cause);
        }
    }

    /** Returns whether the error is the fault of a row's values, so that other rows may do better. */
    public boolean isRefusal(SQLException error) {
        return hasState(error, "22", "23", "44", "45");
    }

    boolean isMissingTable(SQLException error) {
        return hasState(error, "42");
    }

    static boolean hasState(SQLException error, String... beginnings) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        return Stream.of(beginnings).anyMatch(state::startsWith);
    }

    /** Lists the tables of the schema that the name gives, or else of the session's own. */
    final List<TableName> tablesBeside(Connection connection, TableName name) throws SQLException {
        boolean byCatalog = product == Product.MARIADB;
        String own = byCatalog ? connection.getCatalog() : connection.getSchema();
        String wanted = name.schema().orElse(own);
        List<TableName> names = new ArrayList<>();
        String[] kinds = {"TABLE", "PARTITIONED TABLE", "VIEW"};
        try (ResultSet tables = connection.getMetaData().getTables(byCatalog ? wanted : null, null, "%", kinds)) {
            while (tables.next()) {
                String schema = tables.getString(byCatalog ? "TABLE_CAT" : "TABLE_SCHEM");
                String table = tables.getString("TABLE_NAME");
                if (schema == null ? name.schema().isEmpty() : schema.equalsIgnoreCase(wanted)) {
                    names.add(new TableName(schema == null ? List.of(table) : List.of(schema, table)));
                }
            }
        }
        return names;
    }

    List<SqlColumn> columnsOf(Connection connection, TableName table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + quote(table) + " WHERE 1 = 0")) {
            return columnsOf(none.getMetaData());
        }
    }

    final List<SqlColumn> columnsOf(ResultSetMetaData result) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            columns.add(column(new Declaration(
                    result.getColumnLabel(i),
                    result.getColumnTypeName(i).strip().toLowerCase(Locale.ROOT),
                    result.getColumnType(i),
                    result.getPrecision(i),
                    result.getScale(i))));
        }
        return columns;
    }

    List<String> primaryKey(Connection connection, TableName table) throws SQLException {
        boolean byCatalog = product == Product.MARIADB;
        String catalog = byCatalog ? table.schema().orElse(connection.getCatalog()) : null;
        String schema = byCatalog ? null : table.schema().orElse(connection.getSchema());
        Map<Integer, String> columns = new TreeMap<>();
        try (ResultSet key = connection.getMetaData().getPrimaryKeys(catalog, schema, table.table())) {
            while (key.next()) {
                columns.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(columns.values());
    }

    /** What a driver says of a column. */
    record Declaration(String name, String type, int jdbcType, int precision, int scale) {
        SqlColumn as(DataType millraceType, Limit... limits) {
            return SqlColumn.of(name, type, millraceType, limits);
        }
    }

    /** A type that Millrace does not have crosses as the database's own text. */
    SqlColumn column(Declaration column) {
        return switch (column.jdbcType()) {
            case Types.BIT, Types.BOOLEAN -> column.as(DataType.BOOLEAN);
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> column.as(DataType.INT);
            case Types.BIGINT -> column.as(DataType.LONG);
            case Types.REAL -> column.as(DataType.DOUBLE, Limit.singlePrecision());
            case Types.FLOAT, Types.DOUBLE -> column.as(DataType.DOUBLE);
            case Types.NUMERIC, Types.DECIMAL ->
                SqlColumn.decimal(column.name(), column.type(), column.precision(), column.scale());
            case Types.DATE -> column.as(DataType.DATE);
            case Types.TIME -> column.as(DataType.TIME, Limit.fraction(column.scale()));
            case Types.TIMESTAMP -> column.as(DataType.TIMESTAMP, Limit.fraction(column.scale()));
            case Types.TIMESTAMP_WITH_TIMEZONE -> column.as(DataType.TIMESTAMP_OFFSET, Limit.fraction(column.scale()));
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> column.as(DataType.BYTES);
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
                column.precision() > 0 && column.precision() < Integer.MAX_VALUE
                        ? column.as(DataType.TEXT, Limit.characters(column.precision()))
                        : column.as(DataType.TEXT);
            default -> column.as(DataType.TEXT);
        };
    }

    void beforeReading(PreparedStatement statement, List<SqlColumn> columns) throws SQLException {}

    /** Reads a value as an object that {@link Values#set} takes, by no getter that knows the JVM's time zone. */
    public @Nullable Object read(ResultSet row, int position, SqlColumn column) throws SQLException {
        Object value = switch (column.type().kind()) {
            case BOOLEAN -> row.getBoolean(position);
            case INT, LONG -> row.getLong(position);
            case DOUBLE -> isSinglePrecision(column) ? Values.widen(row.getFloat(position)) : row.getDouble(position);
            case DECIMAL -> row.getBigDecimal(position);
            case TEXT, UUID -> row.getString(position);
            case BYTES -> row.getBytes(position);
            case DATE, TIME, TIMESTAMP, TIMESTAMP_OFFSET ->
                row.getObject(position, column.type().kind().javaType());
        };
        return row.wasNull() ? null : value;
    }

    boolean isSinglePrecision(SqlColumn column) {
        return column.declared().equals("real");
    }

    /** Returns what turns a value for the column into the object to bind, or throws {@link ValueException}. */
    public UnaryOperator<Object> binderFor(SqlColumn column) {
        return this::parameter;
    }

    Object parameter(Object value) {
        return JdbcValues.forDriver(value, product);
    }

    /** Returns whether the database orders every value of that type in the column as it should. */
    public boolean ordersRightly(SqlColumn column, DataType type) {
        return !storesAsText(column, type);
    }

    /** Returns whether the column holds values of that type as text. */
    public boolean storesAsText(SqlColumn column, DataType type) {
        return column.type().kind() == Kind.TEXT && type.kind() != Kind.TEXT;
    }

    /**
     * Returns the type of a new column.
     *
     * @param keyColumns how many the primary key has if this is one of them, and otherwise 0
     */
    public String typeName(DataType type, int keyColumns) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case INT -> "INTEGER";
            case LONG -> "BIGINT";
            case DOUBLE -> "DOUBLE PRECISION";
            case DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
            case TEXT -> "VARCHAR(4000)";
            case DATE -> "DATE";
            case TIME -> "TIME(6)";
            case TIMESTAMP -> "TIMESTAMP(6)";
            case TIMESTAMP_OFFSET -> "TIMESTAMP(6) WITH TIME ZONE";
            case UUID -> "CHAR(36)";
            case BYTES -> "BLOB";
        };
    }

    /** Returns what follows the columns in the statement that creates a table. */
    public String tableOptions() {
        return "";
    }

    /** Throws if changes to the table could not be rolled back. */
    public void requireTransactions(Connection connection, SqlTable table) throws SQLException {}

    /** Runs work under the session settings that make the database refuse what it would otherwise adjust. */
    public void strictly(Connection connection, Database.Action work) throws SQLException {
        work.run(connection);
    }
}

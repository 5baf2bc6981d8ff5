package io.millrace.database.table;

import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.database.Product;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.postgresql.PGStatement;

final class PostgresDialect extends Dialect {
    /** A negative scale arrives as 11 bits with no sign. */
    private static final int SCALES = 1 << 11;

    private static final Set<String> TEXTS = Set.of("text", "varchar", "bpchar");

    private static final Limit YEAR_IN_UTC = Limit.of(
            OffsetDateTime.class,
            moment -> {
                int year = moment.withOffsetSameInstant(ZoneOffset.UTC).getYear();
                return year >= 1 && year <= 9999;
            },
            "is outside the years 1 to 9999 in UTC, and so could not be read back.");

    PostgresDialect() {
        super(Product.POSTGRESQL);
    }

    /** Also a key too large for its index, and an exception that a trigger raises. */
    @Override
    public boolean isRefusal(SQLException error) {
        return super.isRefusal(error) || hasState(error, "54000", "P0001");
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return hasState(error, "42P01", "3F000");
    }

    @Override
    List<String> primaryKey(Connection connection, TableName table) throws SQLException {
        return Sql.texts(connection, """
                SELECT a.attname
                FROM pg_constraint c, unnest(c.conkey) WITH ORDINALITY k (number, place), pg_attribute a
                WHERE c.conrelid = CAST(? AS text)::regclass AND c.contype = 'p'
                  AND a.attrelid = c.conrelid AND a.attnum = k.number
                ORDER BY k.place""", quote(table));
    }

    @Override
    SqlColumn column(Declaration column) {
        return switch (column.type()) {
            case "int2", "smallserial" -> column.as(DataType.INT, Limit.range(Short.MIN_VALUE, Short.MAX_VALUE));
            case "timestamptz" -> column.as(DataType.TIMESTAMP_OFFSET, Limit.fraction(column.scale()), YEAR_IN_UTC);
            case "uuid" -> column.as(DataType.UUID);
            case "bit", "money", "timetz" -> column.as(DataType.TEXT);
            case "numeric" ->
                SqlColumn.decimal(
                        column.name(),
                        column.type(),
                        column.precision(),
                        column.scale() >= SCALES / 2 ? column.scale() - SCALES : column.scale());
            default -> super.column(column);
        };
    }

    /** Once a statement is prepared, arrays and the like arrive in binary, and the driver spells them in its own way. */
    @Override
    void beforeReading(PreparedStatement statement, List<SqlColumn> columns) throws SQLException {
        if (columns.stream()
                .anyMatch(column -> column.type().kind() == Kind.TEXT && !TEXTS.contains(column.declared()))) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
        }
    }

    @Override
    boolean isSinglePrecision(SqlColumn column) {
        return column.declared().equals("float4");
    }

    @Override
    public String typeName(DataType type, int keyColumns) {
        return switch (type.kind()) {
            case TEXT -> "TEXT";
            case UUID -> "UUID";
            case BYTES -> "BYTEA";
            default -> super.typeName(type, keyColumns);
        };
    }
}

package io.millrace.database.execute;

import io.millrace.api.data.DataType;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.TextParser;
import io.millrace.database.Product;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes single values from a driver, in forms that do not depend on the JVM's time zone. */
final class ResultValues {
    private static final int SQL_SERVER_OFFSET = -155;

    private ResultValues() {}

    /** Returns an object of some kind's class. What has no kind, such as JSON or an array, comes as the database spells it. */
    static @Nullable Object read(ResultSet result, int column, Product product) throws SQLException {
        if (product == Product.SQLITE) {
            Object stored = result.getObject(column);
            return stored instanceof Integer small ? (Object) small.longValue() : stored;
        }
        ResultSetMetaData about = result.getMetaData();
        String declared = about.getColumnTypeName(column);
        Object value = switch (about.getColumnType(column)) {
            case Types.DATE ->
                declared.equals("YEAR") ? result.getInt(column) : result.getObject(column, LocalDate.class);
            case Types.TIME ->
                product == Product.MARIADB || declared.equals("timetz")
                        ? timeOrText(result.getString(column))
                        : result.getObject(column, LocalTime.class);
            case Types.TIMESTAMP ->
                declared.equals("timestamptz")
                        ? result.getObject(column, OffsetDateTime.class)
                        : result.getObject(column, LocalDateTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE, SQL_SERVER_OFFSET -> result.getObject(column, OffsetDateTime.class);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> result.getBytes(column);
            default -> declared.equals("money") ? result.getString(column) : plain(result, column);
        };
        return result.wasNull() ? null : value;
    }

    /** MariaDB's times include spans of many hours, and PostgreSQL's may have an offset. */
    private static @Nullable Object timeOrText(@Nullable String text) {
        return text != null && text.matches("([01]\\d|2[0-3]):[\\d:.]+") ? LocalTime.parse(text) : text;
    }

    private static @Nullable Object plain(ResultSet result, int column) throws SQLException {
        Object value = result.getObject(column);
        if (value instanceof Short || value instanceof Byte) {
            return ((Number) value).intValue();
        }
        if (value instanceof Float single) {
            return Double.valueOf(single.toString());
        }
        if (value instanceof BigInteger whole) {
            return new BigDecimal(whole);
        }
        return Arrays.stream(DataType.Kind.values())
                        .anyMatch(kind -> kind.javaType().isInstance(value))
                ? value
                : result.getString(column);
    }

    /** Converts by way of text, which refuses whatever would lose a digit. */
    static Object as(DataType type, Object value) {
        boolean number = type.kind() == DataType.Kind.INT
                || type.kind() == DataType.Kind.LONG
                || type.kind() == DataType.Kind.DECIMAL;
        if (number && value instanceof Number exact && Double.isFinite(exact.doubleValue())) {
            return TextParser.parse(
                    type, new BigDecimal(exact.toString()).stripTrailingZeros().toPlainString());
        }
        return type.kind().javaType().isInstance(value) ? value : TextParser.parse(type, TextFormatter.format(value));
    }
}

package io.millrace.database.statement;

import io.millrace.api.data.DataType;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.Value;
import io.millrace.database.Product;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.UUID;

/** Hands single values to a driver, in forms that do not depend on the JVM's time zone. */
public final class JdbcValues {
    private JdbcValues() {}

    /** Binds a value to the marker at a position, counted from 1. */
    public static void bind(PreparedStatement statement, int position, Value value, Product product)
            throws SQLException {
        Object object = value.object();
        if (object == null) {
            statement.setNull(position, sqlType(value.type()));
        } else {
            statement.setObject(position, forDriver(object, product));
        }
    }

    /** Returns an object of a {@linkplain DataType.Kind#javaType kind's class} as a driver should get it. */
    public static Object forDriver(Object value, Product product) {
        if (value instanceof UUID) {
            return product == Product.POSTGRESQL ? value : value.toString();
        }
        if (product == Product.MARIADB && value instanceof OffsetDateTime instant) {
            return instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        }
        if (product != Product.SQLITE) {
            return value;
        }
        if (value instanceof BigDecimal decimal) {
            return forSqlite(decimal);
        }
        return value instanceof Temporal ? TextFormatter.format(value) : value;
    }

    /** Text would compare as greater than any number, so it is only for what a number cannot hold. */
    private static Object forSqlite(BigDecimal decimal) {
        if (decimal.scale() == 0 && decimal.unscaledValue().bitLength() < Long.SIZE) {
            return decimal.longValue();
        }
        double approximate = decimal.doubleValue();
        return BigDecimal.valueOf(approximate).compareTo(decimal) == 0 ? (Object) approximate : decimal.toPlainString();
    }

    /** Returns the constant of {@link Types} for a type. */
    public static int sqlType(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.BOOLEAN;
            case INT -> Types.INTEGER;
            case LONG -> Types.BIGINT;
            case DOUBLE -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case TEXT, UUID -> Types.VARCHAR;
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP -> Types.TIMESTAMP;
            case TIMESTAMP_OFFSET -> Types.TIMESTAMP_WITH_TIMEZONE;
            case BYTES -> Types.VARBINARY;
        };
    }
}

package io.millrace.database.mariadb;

import io.millrace.api.dialect.ResultReading;
import io.millrace.api.dialect.Sql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Streams and reads the results of MariaDB queries. */
final class MariadbResults implements ResultReading {
    /** The server gives up on a reader that pauses for a minute, as one behind a slow destination may. */
    @Override
    public void beforeStreaming(Connection connection) throws SQLException {
        Sql.execute(connection, "SET SESSION net_write_timeout = 86400");
    }

    /** Cancels the query first, since closing it would make the driver read all remaining rows. */
    @Override
    public void abandon(Statement statement, ResultSet rows) throws SQLException {
        try {
            statement.cancel();
        } catch (SQLException e) {
            // Cancelling takes a second connection, which the server may refuse. The rows are then read after all.
            rows.close();
            return;
        }
        try {
            rows.close();
        } catch (SQLException ignored) {
            // The error only reports the cancellation.
        }
    }

    @Override
    public boolean sortNullsLast(Connection connection) {
        return false;
    }

    @Override
    public @Nullable Object readAny(ResultSet result, int column) throws SQLException {
        ResultSetMetaData about = result.getMetaData();
        if (about.getColumnTypeName(column).equals("YEAR")) {
            int year = result.getInt(column);
            return result.wasNull() ? null : year;
        }
        return about.getColumnType(column) == Types.TIME
                ? timeOrText(readTime(result, column))
                : ResultReading.super.readAny(result, column);
    }

    /** The server sends only six digits of a FLOAT as text. */
    @Override
    public boolean exactOnlyWhenPrepared() {
        return true;
    }

    /** Spells a TIME. The driver's own text for a prepared statement's result drops the leading zeros of the fraction. */
    static @Nullable String readTime(ResultSet row, int position) throws SQLException {
        Duration time = row.getObject(position, Duration.class);
        if (time == null) {
            return null;
        }
        Duration size = time.abs();
        String fraction = BigDecimal.valueOf(size.toNanosPart(), 9)
                .stripTrailingZeros()
                .toPlainString()
                .substring(1);
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d%s",
                time.isNegative() ? "-" : "",
                size.toHours(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                fraction);
    }

    /** Returns a time of day, or text for a TIME that is negative or 24 hours or more. */
    private static @Nullable Object timeOrText(@Nullable String text) {
        return text != null && text.matches("([01]\\d|2[0-3]):[\\d:.]+") ? LocalTime.parse(text) : text;
    }
}

package io.millrace.api.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Objects;

/**
 * Writes values as plain text that is the same on every machine: {@code true}, {@code -12.50}, {@code 2025-12-31},
 * {@code 2025-12-31 23:59:00.25}, {@code 2025-12-31 23:59:00 +01:00}, and bytes in hexadecimal.
 */
public final class TextFormatter {
    private static final int LONGEST_FIXED = 48;

    private TextFormatter() {}

    /** Formats an object of any {@linkplain DataType.Kind#javaType kind's class}. */
    public static String format(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Double number) {
            return floating(number);
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        if (value instanceof LocalDateTime timestamp) {
            return timestamp.toLocalDate() + " " + format(timestamp.toLocalTime());
        }
        if (value instanceof OffsetDateTime moment) {
            String offset = moment.getOffset().getTotalSeconds() == 0
                    ? "+00:00"
                    : moment.getOffset().getId();
            return format(moment.toLocalDateTime()) + " " + offset;
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().withUpperCase().formatHex(bytes);
        }
        return value.toString();
    }

    /** Java would write ten million as 1.0E7, which few readers of a file expect. */
    private static String floating(double number) {
        double size = Math.abs(number);
        if (size >= 1e-7 && size < 1e16) {
            BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
            return digits.setScale(Math.max(1, digits.scale())).toPlainString();
        }
        return Double.toString(number);
    }

    /** Returns how much room {@link #format(Column, int, byte[], int)} may need for a row that is not null. */
    public static int maxLength(Column column, int row) {
        return switch (column.type().kind()) {
            case TEXT -> column.byteLength(row);
            case BYTES -> 2 * column.byteLength(row);
            default -> LONGEST_FIXED;
        };
    }

    /** Writes a row that is not null as UTF-8, and returns the position after it. */
    public static int format(Column column, int row, byte[] into, int at) {
        DataType type = column.type();
        return switch (type.kind()) {
            case TEXT -> column.copyBytes(row, into, at);
            case INT, LONG -> number(column.getEncoded(row), 0, into, at);
            case DECIMAL ->
                column.fitsUnscaled(row)
                        ? number(column.getUnscaled(row), type.scale(), into, at)
                        : viaObject(column, row, into, at);
            case DATE -> date(column.getEncoded(row), into, at);
            default -> viaObject(column, row, into, at);
        };
    }

    private static int viaObject(Column column, int row, byte[] into, int at) {
        byte[] ascii = format(Objects.requireNonNull(column.getObject(row))).getBytes(US_ASCII);
        System.arraycopy(ascii, 0, into, at, ascii.length);
        return at + ascii.length;
    }

    /** Counts downward from zero, since the least long has no positive twin. */
    private static int number(long value, int scale, byte[] into, int at) {
        int start = at;
        long rest = value;
        if (value < 0) {
            into[start++] = '-';
        } else {
            rest = -value;
        }
        int digits = 1;
        for (long bound = -10; digits < 19 && rest <= bound; bound *= 10) {
            digits++;
        }
        int end = start + (scale == 0 ? digits : Math.max(digits, scale + 1) + 1);
        int point = scale == 0 ? -1 : end - scale - 1;
        for (int i = end - 1; i >= start; i--) {
            if (i == point) {
                into[i] = '.';
            } else {
                long quotient = rest / 10;
                into[i] = (byte) ('0' + quotient * 10 - rest);
                rest = quotient;
            }
        }
        return end;
    }

    private static int date(long epochDay, byte[] into, int at) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        twoDigits(date.getYear() / 100, into, at);
        twoDigits(date.getYear() % 100, into, at + 2);
        into[at + 4] = '-';
        twoDigits(date.getMonthValue(), into, at + 5);
        into[at + 7] = '-';
        twoDigits(date.getDayOfMonth(), into, at + 8);
        return at + 10;
    }

    private static void twoDigits(int value, byte[] into, int at) {
        into[at] = (byte) ('0' + value / 10);
        into[at + 1] = (byte) ('0' + value % 10);
    }
}

package io.millrace.api.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.api.data.DataType.Kind;
import java.math.BigDecimal;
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
    /** How many bytes after a value may be overwritten when many are written at once. */
    public static final int OVERRUN = 32;

    private static final int MAX_FIXED_LENGTH = 48;
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);
    private static final int DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;
    private static final int DAYS_IN_400_YEARS = 146_097;
    private static final int DAYS_IN_4_YEARS = 1_461;
    private static final long DATE_DASHES = (long) '-' << 32 | (long) '-' << 56;

    private TextFormatter() {}

    /** Formats an instance of any type's {@linkplain DataType.Kind#javaType Java class}. */
    public static String format(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Double number) {
            return formatDouble(number);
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
    private static String formatDouble(double number) {
        double size = Math.abs(number);
        if (size >= 1e-7 && size < 1e16) {
            BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
            return digits.setScale(Math.max(1, digits.scale())).toPlainString();
        }
        return Double.toString(number);
    }

    /** Returns the most bytes that {@link #format(Column, int, byte[], int)} may write for a non-null row. */
    public static int maxLength(Column column, int row) {
        Kind kind = column.type().kind();
        if (kind == Kind.TEXT) {
            return column.byteLength(row);
        }
        return kind == Kind.BYTES ? 2 * column.byteLength(row) : MAX_FIXED_LENGTH;
    }

    /** Returns a length that {@link #maxLength(Column, int)} exceeds for no row, without reading the rows. */
    public static long maxLength(Column column) {
        Kind kind = column.type().kind();
        if (kind == Kind.TEXT) {
            return column.maxLength();
        }
        return kind == Kind.BYTES ? 2L * column.maxLength() : MAX_FIXED_LENGTH;
    }

    /**
     * Writes {@code count} rows from {@code first} on as UTF-8, and nothing for a null. The i-th goes to
     * {@code positions[i]}, which is then moved past it. Each needs room for {@link #maxLength(Column)} bytes and the
     * {@link #OVERRUN}.
     */
    public static void formatAll(Column column, int first, int count, byte[] into, int[] positions) {
        Kind kind = column.type().kind();
        if (kind == Kind.TEXT) {
            ColumnArrays.copyBytes(column, first, count, into, positions);
        } else if (FastValueParser.isNumber(column.type())) {
            numbers(column, first, count, into, positions);
        } else if (kind == Kind.DATE) {
            dates(column, first, count, into, positions);
        } else {
            anyValues(column, first, count, into, positions);
        }
    }

    private static void numbers(Column column, int first, int count, byte[] into, int[] positions) {
        int[] slots = column.slotsOfRows(first, count);
        int scale = column.type().scale();
        for (int i = 0; i < count; i++) {
            int slot = slots[first + i];
            if (column.present[slot]) {
                positions[i] = number(column.words[slot], scale, into, positions[i]);
            }
        }
    }

    private static void dates(Column column, int first, int count, byte[] into, int[] positions) {
        int[] slots = column.slotsOfRows(first, count);
        for (int i = 0; i < count; i++) {
            int slot = slots[first + i];
            if (column.present[slot]) {
                positions[i] = date(column.words[slot], into, positions[i]);
            }
        }
    }

    private static void anyValues(Column column, int first, int count, byte[] into, int[] positions) {
        for (int i = 0; i < count; i++) {
            if (!column.isNull(first + i)) {
                positions[i] = format(column, first + i, into, positions[i]);
            }
        }
    }

    /**
     * Writes a non-null row as UTF-8, and returns the index after it. It may overwrite up to
     * {@link #maxLength(Column, int)} bytes,
     * even beyond that index.
     */
    public static int format(Column column, int row, byte[] into, int at) {
        // The usual types go first, since a switch on an enum costs a table look-up for each cell.
        DataType type = column.type();
        Kind kind = type.kind();
        if (kind == Kind.INT || kind == Kind.LONG || (kind == Kind.DECIMAL && column.fitsUnscaled(row))) {
            return number(column.word(row), type.scale(), into, at);
        }
        if (kind == Kind.DATE) {
            return date(column.word(row), into, at);
        }
        return switch (kind) {
            case TEXT -> column.copyBytes(row, into, at);
            case BOOLEAN -> copy(column.getBoolean(row) ? TRUE : FALSE, into, at);
            case TIME -> time(column.word(row), into, at);
            case TIMESTAMP -> timestamp(column.word(row), into, at);
            default -> viaObject(column, row, into, at);
        };
    }

    private static int viaObject(Column column, int row, byte[] into, int at) {
        return copy(format(Objects.requireNonNull(column.getObject(row))).getBytes(US_ASCII), into, at);
    }

    private static int copy(byte[] ascii, byte[] into, int at) {
        System.arraycopy(ascii, 0, into, at, ascii.length);
        return at + ascii.length;
    }

    private static int number(long value, int scale, byte[] into, int at) {
        if (value < 0 || value >= SwarDigits.LIMIT || scale >= Long.BYTES) {
            return anyNumber(value, scale, into, at);
        }
        long digits = SwarDigits.toDigits((int) value);
        int wholePlaces = Long.BYTES - scale;
        long lastWholePlace = 1L << (Byte.SIZE * (wholePlaces - 1));
        int leadingZeros = Long.numberOfTrailingZeros(digits | lastWholePlace) >>> 3;
        long ascii = digits | SwarDigits.ZEROS;
        SwarDigits.store(into, at, ascii >>> (Byte.SIZE * leadingZeros));
        int point = at + wholePlaces - leadingZeros;
        if (scale == 0) {
            return point;
        }
        SwarDigits.store(into, point, ascii >>> (Byte.SIZE * wholePlaces) << Byte.SIZE | '.');
        return point + 1 + scale;
    }

    /** Works on the negated value, since Long.MIN_VALUE has no positive counterpart. */
    private static int anyNumber(long value, int scale, byte[] into, int at) {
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

    /** Counts in years that start in March, so that a leap day is the last of its year. */
    private static int date(long epochDay, byte[] into, int at) {
        int quarterDays = 4 * (int) (epochDay + DAYS_FROM_MARCH_OF_YEAR_0) + 3;
        int century = quarterDays / DAYS_IN_400_YEARS;
        int quarterDaysOfCentury = (quarterDays - century * DAYS_IN_400_YEARS) | 3;
        int yearOfCentury = quarterDaysOfCentury / DAYS_IN_4_YEARS;
        int dayOfYear = (quarterDaysOfCentury - yearOfCentury * DAYS_IN_4_YEARS) >> 2;
        int monthsSinceMarch = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * monthsSinceMarch + 2) / 5 + 1;
        int pastDecember = monthsSinceMarch / 10;
        int year = 100 * century + yearOfCentury + pastDecember;
        int month = monthsSinceMarch + 3 - 12 * pastDecember;
        long ascii = SwarDigits.toDigits(year * 10_000 + month * 100 + day) | SwarDigits.ZEROS;
        SwarDigits.store(into, at, (ascii & 0xFFFFFFFFL) | ((ascii << 8) & 0x00FFFF0000000000L) | DATE_DASHES);
        into[at + 8] = (byte) (ascii >>> 48);
        into[at + 9] = (byte) (ascii >>> 56);
        return at + 10;
    }

    private static int timestamp(long ticks, byte[] into, int at) {
        int gap = date(Math.floorDiv(ticks, Ticks.PER_DAY), into, at);
        into[gap] = ' ';
        return time(Math.floorMod(ticks, Ticks.PER_DAY), into, gap + 1);
    }

    private static int time(long ticks, byte[] into, int at) {
        int seconds = (int) (ticks / Ticks.PER_SECOND);
        int withGapsForColons = seconds / 3600 * 1_000_000 + seconds / 60 % 60 * 1_000 + seconds % 60;
        SwarDigits.store(into, at, SwarDigits.toDigits(withGapsForColons) | SwarDigits.ZEROS);
        into[at + 2] = ':';
        into[at + 5] = ':';
        long fraction = SwarDigits.toDigits((int) (ticks % Ticks.PER_SECOND));
        SwarDigits.store(into, at + 8, fraction | SwarDigits.ZEROS);
        into[at + 8] = '.';
        int trailingZeros = Long.numberOfLeadingZeros(fraction) >>> 3;
        return at + 16 - trailingZeros;
    }
}

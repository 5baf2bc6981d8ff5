package io.millrace.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Wording;
import io.millrace.api.data.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses values from the plain text that {@link TextFormatter} writes, whatever the machine's locale. It also accepts
 * spaces around a non-text value, a plus sign, an exponent, a {@code T} before a time, a time without seconds, a date
 * alone for a timestamp, braces around a UUID, inf for Infinity, and 1, 0, yes and no for booleans.
 */
public final class TextParser {
    private static final int MAX_NUMBER_LENGTH = 1_000;

    private TextParser() {}

    /**
     * Parses text into an instance of the type's {@linkplain DataType.Kind#javaType Java class}, or throws
     * {@link ValueException}.
     */
    public static Object parse(DataType type, String text) {
        ColumnBuilder builder = new ColumnBuilder(type);
        byte[] utf8 = text.getBytes(UTF_8);
        parse(utf8, 0, utf8.length, builder, 0);
        return Objects.requireNonNull(builder.build(1).getObject(0));
    }

    /**
     * Reads a range of UTF-8 into a row, or throws {@link ValueException}. Plain booleans, numbers of up to 15
     * digits, dates, times and timestamps are read without allocation.
     */
    public static void parse(byte[] utf8, int start, int end, ColumnBuilder into, int row) {
        DataType type = into.type();
        Kind kind = type.kind();
        long word = FastValueParser.read(type, utf8, start, end);
        if (word != FastValueParser.NOT_PLAIN) {
            if (kind == Kind.DOUBLE) {
                into.setDouble(row, Double.longBitsToDouble(word));
            } else {
                into.setEncoded(row, word);
            }
        } else if (kind == Kind.TEXT) {
            into.setBytes(row, utf8, start, end);
        } else {
            into.setObject(row, read(type, new String(utf8, start, end - start, UTF_8)));
        }
    }

    /**
     * Reads the leading rows of a cleared builder at once, as far as they are empty or are numbers or dates in their
     * usual form. Their {@link Span}s are every {@code stride}th element of an array, from {@code offset} on. An empty
     * span leaves its row null.
     *
     * @return the first row that was not read, or {@code count}. The caller reads the rows from there on one by one.
     */
    public static int parseLeading(byte[] utf8, long[] spans, int offset, int stride, int count, ColumnBuilder into) {
        into.ensureRows(count);
        if (FastValueParser.isNumber(into.type())) {
            FastValueParser.readNumbers(
                    utf8, spans, offset, stride, count, into.type().scale(), into.words);
        } else if (into.type().kind() == Kind.DATE) {
            FastValueParser.readDates(utf8, spans, offset, stride, count, into.words);
        } else {
            return 0;
        }
        if (into.acceptWords(0, count) == 0) {
            return count;
        }
        int row = 0;
        for (int at = offset; row < count && (into.present[row] || isEmpty(spans[at])); at += stride) {
            row++;
        }
        Arrays.fill(into.present, row, count, false);
        return row;
    }

    private static boolean isEmpty(long span) {
        return Span.start(span) == Span.end(span);
    }

    private static Object read(DataType type, String original) {
        String text = original.strip();
        try {
            return switch (type.kind()) {
                case BOOLEAN -> parseBoolean(text);
                case INT, LONG -> parseLong(text, type);
                case DOUBLE -> parseDouble(text);
                case DECIMAL -> number(text);
                case TEXT -> original;
                case DATE -> date(matched(Patterns.DATE, text));
                case TIME -> time(matched(Patterns.TIME, text));
                case TIMESTAMP -> timestamp(matched(Patterns.TIMESTAMP, text));
                case TIMESTAMP_OFFSET -> {
                    Matcher parts = matched(Patterns.TIMESTAMP_OFFSET, text);
                    yield OffsetDateTime.of(timestamp(parts), ZoneOffset.of(parts.group("offset")));
                }
                case UUID -> UUID.fromString(matched(Patterns.UUID, text).group(1));
                case BYTES -> HexFormat.of().parseHex(text);
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new ValueException(Wording.quote(original) + " is not " + expectation(type) + ".");
        }
    }

    private static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> true;
            case "false", "no", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    /** Rejects 1.000, which may mean a thousand, and 1.2E+17, which is how a spreadsheet damages an id. */
    private static long parseLong(String text, DataType type) {
        BigInteger number =
                new BigInteger(matched(Patterns.WHOLE, bounded(text)).group(1));
        if (number.bitLength() >= Long.SIZE) {
            throw new ValueException(
                    Wording.quote(text) + " is too large for " + type + ". Use decimal(38,0) or text.");
        }
        return number.longValue();
    }

    private static BigDecimal number(String text) {
        return new BigDecimal(matched(Patterns.NUMBER, bounded(text)).group());
    }

    private static double parseDouble(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> finite(text);
        };
    }

    private static double finite(String text) {
        double value =
                Double.parseDouble(matched(Patterns.NUMBER, bounded(text)).group());
        if (Double.isInfinite(value) || (value == 0 && number(text).signum() != 0)) {
            throw new ValueException(Wording.quote(text) + " is outside the range of a double.");
        }
        return value;
    }

    private static String bounded(String number) {
        if (number.length() > MAX_NUMBER_LENGTH) {
            throw new IllegalArgumentException();
        }
        return number;
    }

    private static LocalDate date(Matcher parts) {
        return LocalDate.of(part(parts, "year"), part(parts, "month"), part(parts, "day"));
    }

    private static LocalTime time(Matcher parts) {
        String fraction = Objects.requireNonNullElse(parts.group("fraction"), "");
        int nanos = Integer.parseInt(fraction + "0".repeat(9 - fraction.length()));
        return LocalTime.of(part(parts, "hour"), part(parts, "minute"), part(parts, "second"), nanos);
    }

    private static LocalDateTime timestamp(Matcher parts) {
        return date(parts).atTime(time(parts));
    }

    private static int part(Matcher parts, String name) {
        String digits = parts.group(name);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static Matcher matched(Pattern form, String text) {
        Matcher matcher = form.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException();
        }
        return matcher;
    }

    private static String expectation(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "true or false";
            case INT, LONG -> "a whole number";
            case DOUBLE, DECIMAL -> "a number such as 1234.5";
            case TEXT -> "text";
            case DATE -> "a date such as 2025-12-31";
            case TIME -> "a time such as 23:59:00";
            case TIMESTAMP -> "a timestamp such as 2025-12-31 23:59:00";
            case TIMESTAMP_OFFSET -> "a timestamp with an offset, such as 2025-12-31 23:59:00 +01:00";
            case UUID -> "a UUID";
            case BYTES -> "bytes in hexadecimal";
        };
    }

    /** A holder class, so that a run with only plain values never compiles these patterns. */
    private static final class Patterns {
        private static final String DAY = "(?<year>\\d{4})-(?<month>\\d\\d?)-(?<day>\\d\\d?)";
        private static final String CLOCK =
                "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:\\.(?<fraction>\\d{1,9}))?)?";
        static final Pattern WHOLE = Pattern.compile("([+-]?\\d+)(?:\\.00?)?");
        static final Pattern NUMBER = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d+)(?:[eE][+-]?\\d{1,4})?");
        static final Pattern DATE = Pattern.compile(DAY + "(?:[ T]00?:00(?::00(?:\\.0+)?)?)?");
        static final Pattern TIME = Pattern.compile(CLOCK);
        static final Pattern TIMESTAMP = Pattern.compile(DAY + "(?:[ T]" + CLOCK + ")?");
        static final Pattern TIMESTAMP_OFFSET =
                Pattern.compile(DAY + "[ T]" + CLOCK + " ?(?<offset>Z|[+-]\\d\\d(?::?\\d\\d){0,2})");
        static final Pattern UUID = Pattern.compile("\\{?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})}?");
    }
}

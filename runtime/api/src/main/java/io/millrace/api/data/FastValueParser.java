package io.millrace.api.data;

import io.millrace.api.data.DataType.Kind;

/**
 * The fast path of {@link TextParser}: parses values in their usual format straight from UTF-8 bytes, without
 * allocating.
 */
final class FastValueParser {
    static final long NOT_PLAIN = ColumnArrays.NONE;
    /** The first row is for a common year, and the second for a leap year. */
    private static final int[][] DAYS_BEFORE_MONTH = {
        {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365},
        {0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366}
    };

    private static final int DATE_LENGTH = 10;
    private static final int CLOCK_LENGTH = 8;
    private static final int EXACT_DOUBLE_DIGITS = 15;

    private FastValueParser() {}

    /** Returns the encoded value or a double's bits, or {@link #NOT_PLAIN}. */
    static long read(DataType type, byte[] utf8, int start, int end) {
        Kind kind = type.kind();
        if (isNumber(type)) {
            return number(utf8, start, end, type.scale());
        }
        if (kind == Kind.DATE) {
            return date(utf8, start, end);
        }
        return switch (kind) {
            case BOOLEAN -> parseBoolean(utf8, start, end);
            case DOUBLE -> parseDouble(utf8, start, end);
            case TIME -> time(utf8, start, end);
            case TIMESTAMP -> timestamp(utf8, start, end);
            default -> NOT_PLAIN;
        };
    }

    static void readNumbers(byte[] utf8, long[] spans, int offset, int stride, int count, int scale, long[] into) {
        for (int row = 0, at = offset; row < count; row++, at += stride) {
            into[row] = number(utf8, Span.start(spans[at]), Span.end(spans[at]), scale);
        }
    }

    static void readDates(byte[] utf8, long[] spans, int offset, int stride, int count, long[] into) {
        for (int row = 0, at = offset; row < count; row++, at += stride) {
            into[row] = date(utf8, Span.start(spans[at]), Span.end(spans[at]));
        }
    }

    static boolean isNumber(DataType type) {
        Kind kind = type.kind();
        return kind == Kind.INT || kind == Kind.LONG || (kind == Kind.DECIMAL && type.isEncoded());
    }

    private static long number(byte[] utf8, int start, int end, int scale) {
        int length = end - start;
        if (length <= scale || length > Long.BYTES || start > utf8.length - Long.BYTES) {
            return anyNumber(utf8, start, end, scale);
        }
        long word = SwarDigits.load(utf8, start);
        long number = -1;
        if (scale == 0) {
            number = SwarDigits.parse(word, length);
        } else if (utf8[end - scale - 1] == '.') {
            long wholePart = (1L << (Byte.SIZE * (length - scale - 1))) - 1;
            number = SwarDigits.parse((word & wholePart) | ((word >>> Byte.SIZE) & ~wholePart), length - 1);
        }
        return number >= 0 ? number : anyNumber(utf8, start, end, scale);
    }

    private static long anyNumber(byte[] utf8, int start, int end, int scale) {
        boolean negative = start < end && utf8[start] == '-';
        int first = negative ? start + 1 : start;
        long digits = 0;
        int point = -1;
        for (int i = first; i < end; i++) {
            int digit = utf8[i] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (utf8[i] == '.' && point < 0) {
                point = i;
            } else {
                return NOT_PLAIN;
            }
        }
        int whole = (point < 0 ? end : point) - first;
        int fraction = point < 0 ? 0 : end - point - 1;
        if (whole == 0
                || fraction > scale
                || whole + scale > DataType.MAX_ENCODED_PRECISION
                || (point >= 0 && scale == 0)) {
            return NOT_PLAIN;
        }
        for (int i = fraction; i < scale; i++) {
            digits *= 10;
        }
        return negative ? -digits : digits;
    }

    private static long date(byte[] utf8, int start, int end) {
        if (end - start != DATE_LENGTH || utf8[start + 4] != '-' || utf8[start + 7] != '-') {
            return NOT_PLAIN;
        }
        long yearAndMonth = SwarDigits.load(utf8, start);
        long withoutDashes = (yearAndMonth & 0xFFFFFFFFL)
                | ((yearAndMonth >>> Byte.SIZE) & 0x0000FFFF00000000L)
                | (SwarDigits.load(utf8, start + 2) & 0xFFFF000000000000L);
        long pairs = SwarDigits.parsePairs(withoutDashes, Long.BYTES);
        int year = (short) pairs * 100 + (short) (pairs >>> 16);
        int month = (short) (pairs >>> 32);
        int day = (short) (pairs >>> 48);
        if (year < 1 || month < 1 || month > 12 || day < 1) {
            return NOT_PLAIN;
        }
        int daysBeforeYear = daysInYears(year - 1);
        int[] daysBeforeMonth = DAYS_BEFORE_MONTH[daysInYears(year) - daysBeforeYear - 365];
        int dayOfYear = daysBeforeMonth[month - 1] + day;
        return dayOfYear > daysBeforeMonth[month] ? NOT_PLAIN : Ticks.FIRST_DAY + daysBeforeYear + dayOfYear - 1;
    }

    private static int daysInYears(int years) {
        int centuries = years / 100;
        return 365 * years + (years >> 2) - centuries + (centuries >> 2);
    }

    private static long time(byte[] utf8, int start, int end) {
        int length = end - start;
        if (length < CLOCK_LENGTH || utf8[start + 2] != ':' || utf8[start + 5] != ':') {
            return NOT_PLAIN;
        }
        long clock = SwarDigits.load(utf8, start);
        long hour = SwarDigits.parse(clock, 2);
        long minute = SwarDigits.parse(clock >>> 24, 2);
        long second = SwarDigits.parse(clock >>> 48, 2);
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return NOT_PLAIN;
        }
        long whole = (hour * 3600 + minute * 60) * Ticks.PER_SECOND;
        if (length == CLOCK_LENGTH) {
            return whole + second * Ticks.PER_SECOND;
        }
        boolean fraction = length > CLOCK_LENGTH + 1 && utf8[start + CLOCK_LENGTH] == '.';
        long ticks = fraction ? anyNumber(utf8, start + 6, end, Ticks.DIGITS) : NOT_PLAIN;
        return ticks == NOT_PLAIN ? NOT_PLAIN : whole + ticks;
    }

    private static long timestamp(byte[] utf8, int start, int end) {
        int gap = start + DATE_LENGTH;
        if (gap >= end || (utf8[gap] != ' ' && utf8[gap] != 'T')) {
            return NOT_PLAIN;
        }
        long day = date(utf8, start, gap);
        long time = time(utf8, gap + 1, end);
        return day == NOT_PLAIN || time == NOT_PLAIN ? NOT_PLAIN : day * Ticks.PER_DAY + time;
    }

    /** The digits and the power of ten are both exact as doubles, so their quotient is rounded correctly. */
    private static long parseDouble(byte[] utf8, int start, int end) {
        if (end - start > EXACT_DOUBLE_DIGITS) {
            return NOT_PLAIN;
        }
        int scale = 0;
        double divisor = 1;
        boolean pastPoint = false;
        for (int i = start; i < end; i++) {
            if (pastPoint) {
                scale++;
                divisor *= 10;
            }
            pastPoint |= utf8[i] == '.';
        }
        long digits = anyNumber(utf8, start, end, scale);
        boolean negativeZero = digits == 0 && utf8[start] == '-';
        return digits == NOT_PLAIN || negativeZero ? NOT_PLAIN : Double.doubleToLongBits((double) digits / divisor);
    }

    private static long parseBoolean(byte[] utf8, int start, int end) {
        if (end - start == 1 && (utf8[start] == '0' || utf8[start] == '1')) {
            return utf8[start] == '1' ? 1 : 0;
        }
        return equalsIgnoreCase("true", utf8, start, end)
                ? 1
                : equalsIgnoreCase("false", utf8, start, end) ? 0 : NOT_PLAIN;
    }

    private static boolean equalsIgnoreCase(String lowerCase, byte[] utf8, int start, int end) {
        boolean same = end - start == lowerCase.length();
        for (int i = 0; same && i < lowerCase.length(); i++) {
            same = (utf8[start + i] | 0x20) == lowerCase.charAt(i);
        }
        return same;
    }
}

package io.millrace.web.record;

import io.millrace.api.data.DataType;
import io.millrace.api.data.TextParser;
import io.millrace.api.data.ValueException;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a type that holds every value of a field exactly. Text always does. */
final class TypeGuess {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?");
    private static final Pattern MOMENT = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d(?<time>[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d++)?)?(?<offset> ?(?:Z|[+-][\\d:]++))?)?");
    private static final Pattern HUGE_EXPONENT = Pattern.compile("[eE][+-]?\\d{4}");
    private static final int LONGEST_NUMBER = 100;

    /** Null before the first value. {@code long} stands for any number. */
    private @Nullable DataType family;

    private int wholeDigits;
    private int scale;
    private boolean beyondLong;

    void add(Node.Kind kind, String text) {
        if (DataType.TEXT.equals(family)) {
            return;
        }
        DataType found = switch (kind) {
            case BOOLEAN -> DataType.BOOLEAN;
            case NUMBER -> number(text);
            case ELEMENT -> untyped(text.strip());
            default -> moment(text);
        };
        family = family == null || family.equals(found) ? found : DataType.TEXT;
    }

    DataType type() {
        if (!DataType.LONG.equals(family) || (scale == 0 && !beyondLong)) {
            return Objects.requireNonNullElse(family, DataType.TEXT);
        }
        int digits = wholeDigits + scale;
        if (digits <= DataType.MAX_ENCODED_PRECISION) {
            return DataType.decimal(DataType.MAX_ENCODED_PRECISION, scale);
        }
        return digits <= DataType.MAX_PRECISION ? DataType.decimal(DataType.MAX_PRECISION, scale) : DataType.TEXT;
    }

    /** Digits with a plus sign or a leading zero are a code, not a number. */
    private DataType untyped(String text) {
        if (text.equals("true") || text.equals("false")) {
            return DataType.BOOLEAN;
        }
        return PLAIN_NUMBER.matcher(text).matches() ? number(text) : moment(text);
    }

    private DataType number(String text) {
        boolean hasExponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
        if (text.length() > LONGEST_NUMBER
                || (hasExponent && HUGE_EXPONENT.matcher(text).find())) {
            return DataType.TEXT;
        }
        BigDecimal number = new BigDecimal(text);
        int whole = number.precision() - number.scale();
        wholeDigits = Math.max(wholeDigits, whole);
        scale = Math.max(scale, number.scale());
        beyondLong |= hasExponent
                || (whole > DataType.MAX_ENCODED_PRECISION
                        && number.toBigInteger().bitLength() >= Long.SIZE);
        return DataType.LONG;
    }

    private static DataType moment(String text) {
        Matcher parts = MOMENT.matcher(text);
        if (!parts.matches()) {
            return DataType.TEXT;
        }
        DataType withTime = parts.group("offset") == null ? DataType.TIMESTAMP : DataType.TIMESTAMP_OFFSET;
        DataType type = parts.group("time") == null ? DataType.DATE : withTime;
        try {
            TextParser.parse(type, text);
            return type;
        } catch (ValueException noSuchMoment) {
            return DataType.TEXT;
        }
    }
}

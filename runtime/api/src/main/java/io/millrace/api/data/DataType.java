package io.millrace.api.data;

import io.millrace.api.Wording;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column, parameter or expression. Every type is nullable.
 *
 * @param precision a decimal's number of digits, and otherwise 0
 * @param scale a decimal's number of digits after the point, and otherwise 0
 */
public record DataType(Kind kind, int precision, int scale) {
    /** The most digits that a decimal can have. */
    public static final int MAX_PRECISION = 38;
    /** The most digits of a decimal that {@linkplain #isEncoded is encoded} in one long. */
    public static final int MAX_ENCODED_PRECISION = 18;

    /** True or false. */
    public static final DataType BOOLEAN = plain(Kind.BOOLEAN);

    /** A whole number of 32 bits. */
    public static final DataType INT = plain(Kind.INT);

    /** A whole number of 64 bits. */
    public static final DataType LONG = plain(Kind.LONG);

    /** A binary floating-point number of 64 bits. */
    public static final DataType DOUBLE = plain(Kind.DOUBLE);

    /** Unicode text. */
    public static final DataType TEXT = plain(Kind.TEXT);

    /** A day, with no time zone. */
    public static final DataType DATE = plain(Kind.DATE);

    /** A time of day, with no time zone. */
    public static final DataType TIME = plain(Kind.TIME);

    /** A day and a time, with no time zone. */
    public static final DataType TIMESTAMP = plain(Kind.TIMESTAMP);

    /** A day and a time, with their offset from UTC. */
    public static final DataType TIMESTAMP_OFFSET = plain(Kind.TIMESTAMP_OFFSET);

    /** An identifier of 128 bits. */
    public static final DataType UUID = plain(Kind.UUID);

    /** Binary data. */
    public static final DataType BYTES = plain(Kind.BYTES);

    private static final Pattern DECIMAL = Pattern.compile("decimal *\\( *(\\d{1,4}) *, *(\\d{1,4}) *\\)");

    /** A family of types. Dates run from year 1 to 9999, and times are kept to 100 ns. */
    public enum Kind {
        /** True or false. */
        BOOLEAN(Boolean.class),
        /** A whole number of 32 bits. */
        INT(Integer.class),
        /** A whole number of 64 bits. */
        LONG(Long.class),
        /** A binary floating-point number of 64 bits. */
        DOUBLE(Double.class),
        /** An exact number, with a precision and a scale. */
        DECIMAL(BigDecimal.class),
        /** Unicode text. */
        TEXT(String.class),
        /** A day, with no time zone. */
        DATE(LocalDate.class),
        /** A time of day, with no time zone. */
        TIME(LocalTime.class),
        /** A day and a time, with no time zone. */
        TIMESTAMP(LocalDateTime.class),
        /** A day and a time, with their offset from UTC. */
        TIMESTAMP_OFFSET(OffsetDateTime.class),
        /** An identifier of 128 bits. */
        UUID(java.util.UUID.class),
        /** Binary data. */
        BYTES(byte[].class);

        private final Class<?> javaType;

        Kind(Class<?> javaType) {
            this.javaType = javaType;
        }

        /** Returns the Java class that represents values of this kind. */
        public Class<?> javaType() {
            return javaType;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Throws {@link ValueException} for a precision or scale that no type has. */
    public DataType {
        boolean valid = kind == Kind.DECIMAL
                ? precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision
                : precision == 0 && scale == 0;
        if (!valid) {
            throw new ValueException("There is no type " + kind + "(" + precision + "," + scale
                    + "). A decimal has 1 to " + MAX_PRECISION + " digits, and its scale cannot be larger than that.");
        }
    }

    private static DataType plain(Kind kind) {
        return new DataType(kind, 0, 0);
    }

    /** Returns the exact decimal type with that many digits, {@code scale} of them after the point. */
    public static DataType decimal(int precision, int scale) {
        return new DataType(Kind.DECIMAL, precision, scale);
    }

    /** Parses a type name as {@link #toString} writes it, ignoring case, or throws {@link ValueException}. */
    public static DataType parse(String name) {
        String plain = name.strip().toLowerCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(plain);
        if (decimal.matches()) {
            return decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        if (plain.startsWith("decimal")) {
            throw new ValueException(
                    "A decimal needs a precision and a scale, as in decimal(9,2): 9 digits, 2 after the point.");
        }
        for (Kind kind : Kind.values()) {
            if (kind.toString().equals(plain)) {
                return plain(kind);
            }
        }
        throw new ValueException("There is no type " + Wording.quote(name) + "."
                + Wording.suggest(
                        name, Arrays.stream(Kind.values()).map(Kind::toString).toList()));
    }

    /**
     * Returns whether each value of this type is encoded as one long that sorts like the value. The encoding is 0 or 1
     * for a boolean, the number for an int or long, the unscaled value for a decimal of up to 18 digits, and days since
     * 1970 for a date. A time counts units of 100 ns since midnight, and a timestamp since 1970.
     */
    public boolean isEncoded() {
        return switch (kind) {
            case BOOLEAN, INT, LONG, DATE, TIME, TIMESTAMP -> true;
            case DECIMAL -> precision <= MAX_ENCODED_PRECISION;
            case DOUBLE, TEXT, TIMESTAMP_OFFSET, UUID, BYTES -> false;
        };
    }

    // A record's generated methods are linked on first use, which would delay every start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale;
    }

    @Override
    public int hashCode() {
        return (kind.ordinal() * 64 + precision) * 64 + scale;
    }

    /** Returns the name in package files: {@code int}, {@code decimal(9,2)}, {@code timestamp-offset}. */
    @Override
    public String toString() {
        return kind == Kind.DECIMAL ? "decimal(" + precision + "," + scale + ")" : kind.toString();
    }
}

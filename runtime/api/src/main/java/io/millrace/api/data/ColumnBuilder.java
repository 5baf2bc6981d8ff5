package io.millrace.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Column}. A worker keeps one builder and, for each batch, clears it, sets rows in any order and
 * builds. Rows that were not set are null. Clearing invalidates the previously built column. Not thread-safe.
 *
 * <p>Values are never rounded or truncated: one that does not fit the type throws {@link ValueException}. A setter that
 * does not match the type throws {@link IllegalStateException}.
 */
public final class ColumnBuilder {
    private static final byte[] NO_BYTES = {};
    static final int MAX_BYTES = 1 << 30;

    private final DataType type;
    private final Kind kind;
    private final boolean encoded;
    private final boolean twoWords;
    private final long minEncoded;
    private final long maxEncoded;
    boolean[] present = {};
    long[] words = {};
    long[] highWords = {};
    byte[] bytes = NO_BYTES;
    private int bytesUsed;
    int maxLength;
    private boolean borrowed;

    /** Creates a builder in which every row is null. */
    public ColumnBuilder(DataType type) {
        this.type = type;
        this.kind = type.kind();
        this.encoded = type.isEncoded();
        this.twoWords = kind == Kind.UUID || kind == Kind.TIMESTAMP_OFFSET || (kind == Kind.DECIMAL && !encoded);
        this.maxEncoded = switch (kind) {
            case BOOLEAN -> 1;
            case INT -> Integer.MAX_VALUE;
            case DECIMAL -> encoded ? largestDigits(type.precision()) : Long.MAX_VALUE;
            case DATE -> Ticks.LAST_DAY;
            case TIME -> Ticks.PER_DAY - 1;
            case TIMESTAMP -> (Ticks.LAST_DAY + 1) * Ticks.PER_DAY - 1;
            default -> Long.MAX_VALUE;
        };
        this.minEncoded = switch (kind) {
            case BOOLEAN, TIME -> 0;
            case INT -> Integer.MIN_VALUE;
            case DECIMAL -> -maxEncoded;
            case DATE -> Ticks.FIRST_DAY;
            case TIMESTAMP -> Ticks.FIRST_DAY * Ticks.PER_DAY;
            default -> Long.MIN_VALUE;
        };
    }

    private static long largestDigits(int precision) {
        long nines = 0;
        for (int i = 0; i < precision; i++) {
            nines = 10 * nines + 9;
        }
        return nines;
    }

    /** Returns the type of the values. */
    public DataType type() {
        return type;
    }

    /** Makes every row null again and keeps the buffers. */
    public void clear() {
        Arrays.fill(present, false);
        if (borrowed) {
            bytes = NO_BYTES;
            borrowed = false;
        }
        bytesUsed = 0;
        maxLength = 0;
    }

    /** Returns how many bytes of text or binary values have been copied in since the last clear. */
    public int copiedBytes() {
        return bytesUsed;
    }

    /**
     * Clears the builder, and until the next clear lets {@link #setSlice} refer to text or bytes in this buffer without
     * copying.
     */
    public void clearAndBorrow(byte[] buffer) {
        clear();
        borrow(buffer);
    }

    /** As {@link #clearAndBorrow}, for a caller that sets every row. */
    void borrow(byte[] buffer) {
        requireBytes();
        bytes = buffer;
        borrowed = true;
        bytesUsed = 0;
        maxLength = 0;
    }

    /** Makes a row null. */
    public void setNull(int row) {
        if (row < present.length) {
            present[row] = false;
        }
    }

    /** Sets a boolean. */
    public void setBoolean(int row, boolean value) {
        require(kind == Kind.BOOLEAN, "a boolean");
        put(row, value ? 1 : 0);
    }

    /** Sets an int or a long. */
    public void setLong(int row, long value) {
        require(kind == Kind.INT || kind == Kind.LONG, "a long");
        setEncoded(row, value);
    }

    /** Sets a double. */
    public void setDouble(int row, double value) {
        require(kind == Kind.DOUBLE, "a double");
        put(row, Double.doubleToLongBits(value));
    }

    /** Sets a value of any type that {@linkplain DataType#isEncoded is encoded} in one long. */
    public void setEncoded(int row, long value) {
        require(encoded, "one long");
        if (value < minEncoded || value > maxEncoded) {
            throw outOfRange(value);
        }
        put(row, value);
    }

    /** Sets an int, a long or a decimal of any precision from its digits without the point. */
    public void setUnscaled(int row, long digits) {
        require(kind == Kind.DECIMAL || kind == Kind.INT || kind == Kind.LONG, "an exact number");
        if (encoded) {
            setEncoded(row, digits);
        } else {
            put(row, digits);
            highWords[row] = digits >> (Long.SIZE - 1);
        }
    }

    /** Sets a decimal. */
    public void setDecimal(int row, BigDecimal value) {
        require(kind == Kind.DECIMAL, "a decimal");
        BigDecimal exact = value.scale() > type.scale() || value.signum() == 0 ? value.stripTrailingZeros() : value;
        if (exact.scale() > type.scale()) {
            throw new ValueException(value + " has more digits after the point than " + type
                    + " holds. Round it, or give the type more.");
        }
        if (exact.signum() != 0 && (long) exact.precision() - exact.scale() > type.precision() - type.scale()) {
            throw tooLarge(value.toString());
        }
        BigInteger digits = exact.setScale(type.scale()).unscaledValue();
        put(row, digits.longValue());
        if (twoWords) {
            highWords[row] = digits.shiftRight(Long.SIZE).longValue();
        }
    }

    /**
     * Sets a value from the two longs that {@link Column#getHighWord} and {@link Column#getLowWord} return for this
     * type. The value is not checked.
     */
    public void setWords(int row, long high, long low) {
        require(twoWords, "two longs");
        put(row, low);
        highWords[row] = high;
    }

    /** Sets text. */
    public void setText(int row, String value) {
        require(kind == Kind.TEXT, "text");
        byte[] utf8 = value.getBytes(UTF_8);
        setBytes(row, utf8, 0, utf8.length);
    }

    /**
     * Copies a range of an array as a binary value or as text. For text, the caller must ensure that it is valid UTF-8.
     */
    public void setBytes(int row, byte[] source, int start, int end) {
        int at = reserve(row, end - start);
        System.arraycopy(source, start, bytes, at, end - start);
    }

    /** As {@link #setBytes}, for a range of the {@linkplain #clearAndBorrow borrowed} buffer and with no copy. */
    public void setSlice(int row, int start, int end) {
        requireBorrowed();
        put(row, slice(start, end - start));
    }

    /**
     * Sets a value from an instance of the type's {@linkplain Kind#javaType Java class}, or null. A long column also
     * accepts an Integer.
     */
    public void setObject(int row, @Nullable Object value) {
        if (value == null) {
            setNull(row);
            return;
        }
        boolean whole = (kind == Kind.INT || kind == Kind.LONG) && (value instanceof Integer || value instanceof Long);
        if (!whole && !kind.javaType().isInstance(value)) {
            throw wrongType("a " + value.getClass().getSimpleName());
        }
        switch (kind) {
            case BOOLEAN -> setBoolean(row, (Boolean) value);
            case INT, LONG -> setLong(row, ((Number) value).longValue());
            case DOUBLE -> setDouble(row, (Double) value);
            case DECIMAL -> setDecimal(row, (BigDecimal) value);
            case TEXT -> setText(row, (String) value);
            case DATE -> put(row, Ticks.days((LocalDate) value));
            case TIME -> put(row, Ticks.of((LocalTime) value));
            case TIMESTAMP -> put(row, Ticks.of((LocalDateTime) value));
            case TIMESTAMP_OFFSET -> {
                OffsetDateTime moment = (OffsetDateTime) value;
                put(row, Ticks.of(moment.toLocalDateTime()));
                highWords[row] = moment.getOffset().getTotalSeconds();
            }
            case UUID -> {
                put(row, ((UUID) value).getLeastSignificantBits());
                highWords[row] = ((UUID) value).getMostSignificantBits();
            }
            case BYTES -> setBytes(row, (byte[]) value, 0, ((byte[]) value).length);
        }
    }

    /** Copies a value, or a null, from a column of the same type. */
    public void setFrom(int row, Column source, int sourceRow) {
        if (!type.equals(source.type())) {
            throw wrongType("a value of type " + source.type());
        }
        if (source.isNull(sourceRow)) {
            setNull(row);
        } else if (kind == Kind.TEXT || kind == Kind.BYTES) {
            int at = reserve(row, source.byteLength(sourceRow));
            source.copyBytes(sourceRow, bytes, at);
        } else {
            put(row, source.word(sourceRow));
            if (twoWords) {
                highWords[row] = source.highWord(sourceRow);
            }
        }
    }

    /** Returns the first {@code rows} rows as a column, valid until this builder is next changed. */
    public Column build(int rows) {
        ensureRows(rows);
        return new Column(type, rows, present, words, highWords, bytes, maxLength, null, null);
    }

    void ensureRows(int rows) {
        if (rows > present.length) {
            grow(rows);
        }
    }

    /** Marks the rows whose words are values of the type as present, and returns how many others there are. */
    int acceptWords(int from, int to) {
        boolean[] accepted = present;
        long[] values = words;
        long least = Math.max(minEncoded, ColumnArrays.NONE + 1);
        long greatest = maxEncoded;
        int others = 0;
        for (int row = from; row < to; row++) {
            boolean fits = values[row] >= least && values[row] <= greatest;
            accepted[row] = fits;
            others += fits ? 0 : 1;
        }
        return others;
    }

    private void put(int row, long word) {
        if (row >= present.length) {
            grow(row + 1);
        }
        present[row] = true;
        words[row] = word;
    }

    private void grow(int rows) {
        int capacity = Math.max(rows, 2 * present.length);
        present = Arrays.copyOf(present, capacity);
        words = Arrays.copyOf(words, capacity);
        if (twoWords) {
            highWords = Arrays.copyOf(highWords, capacity);
        }
    }

    private int reserve(int row, int length) {
        int at = reserveBytes(length);
        put(row, slice(at, length));
        return at;
    }

    private int reserveBytes(long length) {
        requireBytes();
        require(!borrowed, "a copy while it borrows a buffer");
        int at = bytesUsed;
        if (length > bytes.length - at) {
            checkBytes(at + length);
            bytes = Arrays.copyOf(bytes, (int) Math.max(at + length, Math.min(MAX_BYTES, 2L * bytes.length)));
        }
        bytesUsed = (int) (at + length);
        return at;
    }

    /** Copies in the bytes of rows whose words are still slices of another array. */
    void copySlices(byte[] source, int from, int to) {
        int at = reserveBytes(lengthOf(from, to));
        for (int row = from; row < to; row++) {
            long slice = present[row] ? words[row] : 0;
            System.arraycopy(source, (int) (slice >>> Integer.SIZE), bytes, at, (int) slice);
            words[row] = (long) at << Integer.SIZE | (int) slice;
            at += (int) slice;
        }
    }

    private long lengthOf(int from, int to) {
        long total = 0;
        for (int row = from; row < to; row++) {
            total += present[row] ? (int) words[row] : 0;
        }
        return total;
    }

    private static void checkBytes(long total) {
        if (total > MAX_BYTES) {
            throw new ValueException("The values of one column in one batch exceed the limit of 1 GiB.");
        }
    }

    private long slice(int start, int length) {
        Objects.checkFromIndexSize(start, length, bytes.length);
        maxLength = Math.max(maxLength, length);
        return (long) start << Integer.SIZE | length;
    }

    private ValueException outOfRange(long value) {
        return switch (kind) {
            case INT, DECIMAL ->
                tooLarge(BigDecimal.valueOf(value, type.scale()).toPlainString());
            case DATE, TIMESTAMP -> new ValueException("The " + type + " is outside the years 1 to 9999.");
            default -> new ValueException(value + " encodes no " + type + ".");
        };
    }

    private ValueException tooLarge(String value) {
        return new ValueException(value + " is too large for " + type + ". Use "
                + (kind == Kind.INT ? "long." : "a decimal with more digits."));
    }

    void requireBorrowed() {
        require(borrowed, "a slice before it has borrowed a buffer");
    }

    private void requireBytes() {
        require(kind == Kind.TEXT || kind == Kind.BYTES, "bytes");
    }

    void require(boolean suits, String form) {
        if (!suits) {
            throw wrongType(form);
        }
    }

    private IllegalStateException wrongType(String form) {
        return new IllegalStateException("A column of type " + type + " cannot take " + form);
    }
}

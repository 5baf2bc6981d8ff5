package io.millrace.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.DataType.Kind;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column of a {@link Batch}. It is a read-only view of reused buffers, so it is valid only as long as
 * that batch.
 *
 * <p>Call {@link #isNull} first: for a null row, only {@link #getObject} gives a meaningful result. A getter that does
 * not match the column's type throws {@link IllegalStateException}. Only the getters that return objects allocate.
 */
public final class Column {
    /** The slots of a column without a selection, so that one loop serves columns with and without. */
    private static final int[] IDENTITY = identity(4096);

    private static WeakReference<int[]> largeIdentity = new WeakReference<>(IDENTITY);

    private final DataType type;
    private final Kind kind;
    private final boolean encoded;
    private final int size;
    final boolean[] present;
    // One class holds every type, so that calls in inner loops are monomorphic. A word is an encoded value, a double's
    // bits, or a start and length in `bytes`. `highWords` holds the rest of a 128-bit value, or a UTC offset.
    final long[] words;
    final long[] highWords;
    final byte[] bytes;
    private final int maxLength;
    private final int @Nullable [] selection;

    /** Not null if the arrays may not have been filled yet. */
    private final LazySlices.@Nullable Pending pending;

    Column(
            DataType type,
            int size,
            boolean[] present,
            long[] words,
            long[] highWords,
            byte[] bytes,
            int maxLength,
            int @Nullable [] selection,
            LazySlices.@Nullable Pending pending) {
        this.type = type;
        this.kind = type.kind();
        this.encoded = type.isEncoded();
        this.size = size;
        this.present = present;
        this.words = words;
        this.highWords = highWords;
        this.bytes = bytes;
        this.maxLength = maxLength;
        this.selection = selection;
        this.pending = pending;
    }

    /** Returns the type of the values. */
    public DataType type() {
        return type;
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Returns whether the row has no value. */
    public boolean isNull(int row) {
        return !present[slot(row)];
    }

    /** Reads a boolean. */
    public boolean getBoolean(int row) {
        require(kind == Kind.BOOLEAN, "a boolean");
        return words[slot(row)] != 0;
    }

    /** Reads an int or a long. */
    public long getLong(int row) {
        require(kind == Kind.INT || kind == Kind.LONG, "a long");
        return words[slot(row)];
    }

    /** Reads a double. */
    public double getDouble(int row) {
        require(kind == Kind.DOUBLE, "a double");
        return Double.longBitsToDouble(words[slot(row)]);
    }

    /** Reads a value of any type that {@linkplain DataType#isEncoded is encoded} in one long. */
    public long getEncoded(int row) {
        require(encoded, "one long");
        return words[slot(row)];
    }

    /**
     * Returns whether {@link #getUnscaled} can read an int, long or decimal. Only a wide decimal's digits may not fit.
     */
    public boolean fitsUnscaled(int row) {
        require(kind == Kind.DECIMAL || kind == Kind.INT || kind == Kind.LONG, "an exact number");
        return encoded || highWords[slot(row)] == words[slot(row)] >> (Long.SIZE - 1);
    }

    /**
     * Reads the unscaled value (the digits without the decimal point) of an int, long or decimal that
     * {@linkplain #fitsUnscaled fits a long}.
     */
    public long getUnscaled(int row) {
        require(fitsUnscaled(row), "one long");
        return words[slot(row)];
    }

    /** Reads a decimal, with the type's scale. */
    public BigDecimal getDecimal(int row) {
        require(kind == Kind.DECIMAL, "a decimal");
        int slot = slot(row);
        if (fitsUnscaled(row)) {
            return BigDecimal.valueOf(words[slot], type.scale());
        }
        byte[] digits = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(highWords[slot])
                .putLong(words[slot])
                .array();
        return new BigDecimal(new BigInteger(digits), type.scale());
    }

    /**
     * Reads the upper half of a value that takes two longs: the high bits of a UUID or of a wide decimal's digits, or a
     * timestamp's offset in seconds.
     */
    public long getHighWord(int row) {
        require(twoWords(), "two longs");
        return highWord(row);
    }

    /**
     * Reads the lower half of a value that takes two longs: the low bits, or the
     * {@linkplain DataType#isEncoded encoded} local timestamp.
     */
    public long getLowWord(int row) {
        require(twoWords(), "two longs");
        return word(row);
    }

    /** Reads text. */
    public String getText(int row) {
        require(kind == Kind.TEXT, "text");
        long slice = slice(row);
        return new String(bytes, start(slice), length(slice), UTF_8);
    }

    /** Reads a value as an instance of its type's {@linkplain Kind#javaType Java class}, or null. */
    public @Nullable Object getObject(int row) {
        int slot = slot(row);
        if (!present[slot]) {
            return null;
        }
        long word = words[slot];
        return switch (kind) {
            case BOOLEAN -> word != 0;
            case INT -> (int) word;
            case LONG -> word;
            case DOUBLE -> getDouble(row);
            case DECIMAL -> getDecimal(row);
            case TEXT -> getText(row);
            case DATE -> LocalDate.ofEpochDay(word);
            case TIME -> Ticks.time(word);
            case TIMESTAMP -> Ticks.timestamp(word);
            case TIMESTAMP_OFFSET ->
                OffsetDateTime.of(Ticks.timestamp(word), ZoneOffset.ofTotalSeconds((int) highWords[slot]));
            case UUID -> new UUID(highWords[slot], word);
            case BYTES -> Arrays.copyOfRange(bytes, start(word), start(word) + length(word));
        };
    }

    /** Returns the length of bytes, or of text in UTF-8. */
    public int byteLength(int row) {
        return length(slice(row));
    }

    /** Copies a binary value, or text as UTF-8, into an array, and returns the index after the last byte. */
    public int copyBytes(int row, byte[] into, int at) {
        long slice = slice(row);
        System.arraycopy(bytes, start(slice), into, at, length(slice));
        return at + length(slice);
    }

    /** Returns whether the text or bytes equal those of a row of another column. */
    public boolean equalsBytes(int row, Column other, int otherRow) {
        long left = slice(row);
        long right = other.slice(otherRow);
        return length(left) == length(right)
                && Arrays.equals(bytes, start(left), end(left), other.bytes, start(right), end(right));
    }

    /** Compares a row with a row of another column: text by code point, and binary values as unsigned bytes. */
    public int compareBytes(int row, Column other, int otherRow) {
        long left = slice(row);
        long right = other.slice(otherRow);
        return Arrays.compareUnsigned(bytes, start(left), end(left), other.bytes, start(right), end(right));
    }

    /**
     * Returns a view of the rows whose indexes are the first {@code count} elements of {@code rows}, which may be in
     * any order and may repeat. No value is copied, and {@code rows} must not change while the view is in use.
     */
    public Column select(int[] rows, int count) {
        return withSlots(slots(rows, count), count);
    }

    /** Returns the slot of each row, and checks that the column has {@code count} rows from {@code first} on. */
    int[] slotsOfRows(int first, int count) {
        Objects.checkFromIndexSize(first, count, size);
        if (pending != null) {
            pending.build();
        }
        if (selection != null) {
            return selection;
        }
        return first + count <= IDENTITY.length ? IDENTITY : largerIdentity(first + count);
    }

    private static synchronized int[] largerIdentity(int length) {
        int[] known = largeIdentity.get();
        if (known == null || known.length < length) {
            known = identity(length + length / 2);
            largeIdentity = new WeakReference<>(known);
        }
        return known;
    }

    private static int[] identity(int length) {
        int[] slots = new int[length];
        for (int i = 0; i < length; i++) {
            slots[i] = i;
        }
        return slots;
    }

    int[] slots(int[] rows, int count) {
        if (selection == null) {
            return rows;
        }
        int[] slots = new int[count];
        for (int i = 0; i < count; i++) {
            slots[i] = selection[rows[i]];
        }
        return slots;
    }

    Column withSlots(int[] slots, int count) {
        return new Column(type, count, present, words, highWords, bytes, maxLength, slots, pending);
    }

    /** Returns the same rows as a column that is known to be built, and so is faster to read. */
    Column built() {
        return pending == null
                ? this
                : new Column(type, size, present, words, highWords, bytes, pending.build(), selection, null);
    }

    /** Returns the lazy columns that share its {@link #maxLength}, if it is one of them. */
    @Nullable
    LazySlices lazyGroup() {
        return pending == null ? null : pending.group();
    }

    boolean sharesSelection(Column other) {
        return selection == other.selection;
    }

    /** Returns the values in arrays of their own, with no spare room. */
    Column copy() {
        ColumnBuilder builder = new ColumnBuilder(type);
        ColumnArrays.setAll(builder, 0, built());
        return builder.build(size);
    }

    /** Returns a length that no text or binary value exceeds, which is 0 for other types. */
    int maxLength() {
        return maxLength;
    }

    long word(int row) {
        return words[slot(row)];
    }

    long highWord(int row) {
        return highWords[slot(row)];
    }

    boolean twoWords() {
        return kind == Kind.UUID || kind == Kind.TIMESTAMP_OFFSET || (kind == Kind.DECIMAL && !encoded);
    }

    private int slot(int row) {
        Objects.checkIndex(row, size);
        if (pending != null) {
            pending.build();
        }
        return selection == null ? row : selection[row];
    }

    private long slice(int row) {
        requireBytes();
        return words[slot(row)];
    }

    private static int start(long slice) {
        return (int) (slice >>> Integer.SIZE);
    }

    private static int length(long slice) {
        return (int) slice;
    }

    private static int end(long slice) {
        return start(slice) + length(slice);
    }

    boolean hasBytes() {
        return kind == Kind.TEXT || kind == Kind.BYTES;
    }

    void requireBytes() {
        require(hasBytes(), "bytes");
    }

    void require(boolean suits, String form) {
        if (!suits) {
            throw new IllegalStateException("A column of type " + type + " cannot be read as " + form);
        }
    }
}

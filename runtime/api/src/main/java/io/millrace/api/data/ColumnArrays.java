package io.millrace.api.data;

import java.util.Objects;

/**
 * Copies many rows at once between columns and arrays. That is several times as fast as a call for each row, and needs
 * far less warm-up.
 *
 * <p>In an array of longs, {@link #NONE} stands for a row that the array cannot describe. The caller handles such a
 * row with the methods of {@link Column} and {@link ColumnBuilder}.
 */
public final class ColumnArrays {
    /** Stands for a null, for a decimal whose digits do not fit a long, and for {@link Long#MIN_VALUE} itself. */
    public static final long NONE = Long.MIN_VALUE;

    private ColumnArrays() {}

    /** Returns whether any row is null. */
    public static boolean hasNulls(Column column) {
        int rows = column.size();
        int[] slots = column.slotsOfRows(0, rows);
        boolean[] present = column.present;
        boolean all = true;
        for (int row = 0; row < rows; row++) {
            all &= present[slots[row]];
        }
        return !all;
    }

    /**
     * Reads {@code count} rows from {@code first} on into the start of an array: each {@linkplain Column#getEncoded
     * encoded} value, or the {@linkplain Column#getUnscaled digits} of a wide decimal.
     */
    public static void getLongs(Column column, int first, int count, long[] into) {
        boolean wide =
                column.type().kind() == DataType.Kind.DECIMAL && !column.type().isEncoded();
        column.require(wide || column.type().isEncoded(), "one long");
        int[] slots = column.slotsOfRows(first, count);
        gather(column.present, column.words, slots, first, count, into);
        if (wide) {
            dropWide(column.highWords, slots, first, count, into);
        }
    }

    private static void gather(boolean[] present, long[] words, int[] slots, int first, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            int slot = slots[first + i];
            into[i] = present[slot] ? words[slot] : NONE;
        }
    }

    private static void dropWide(long[] highWords, int[] slots, int first, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            if (highWords[slots[first + i]] != values[i] >> (Long.SIZE - 1)) {
                values[i] = NONE;
            }
        }
    }

    /** As {@link #getLongs}, for the {@linkplain Column#byteLength lengths} of text or bytes. A null has -1. */
    public static void getLengths(Column column, int first, int count, int[] into) {
        column.requireBytes();
        int[] slots = column.slotsOfRows(first, count);
        boolean[] present = column.present;
        long[] words = column.words;
        for (int i = 0; i < count; i++) {
            int slot = slots[first + i];
            into[i] = present[slot] ? (int) words[slot] : -1;
        }
    }

    /**
     * Reads eight bytes of each row's text or bytes, from an offset in the value on. The first is the lowest byte of the
     * long. Bytes past the end of a value, and those of a null, are zero.
     */
    public static void getEightBytes(Column column, int offset, long[] into) {
        column.requireBytes();
        Objects.checkIndex(offset, ColumnBuilder.MAX_BYTES);
        int rows = column.size();
        int[] slots = column.slotsOfRows(0, rows);
        // The values may lie all over a large column. Reading their places first lets the processor fetch many at once.
        gather(column.present, column.words, slots, 0, rows, into);
        loadEightBytes(column.bytes, offset, rows, into);
    }

    private static void loadEightBytes(byte[] bytes, int offset, int rows, long[] slices) {
        for (int row = 0; row < rows; row++) {
            int length = Math.min(Long.BYTES, (int) slices[row] - offset);
            int start = (int) (slices[row] >>> Integer.SIZE) + offset;
            slices[row] =
                    length <= 0 ? 0 : SwarDigits.loadPadded(bytes, start) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
        }
    }

    /**
     * Copies the text or bytes of {@code count} rows, from {@code first} on. The i-th goes to {@code positions[i]}, which
     * is then moved past it. Up to {@link TextFormatter#OVERRUN} bytes after each value may be overwritten.
     */
    public static void copyBytes(Column column, int first, int count, byte[] into, int[] positions) {
        column.requireBytes();
        int[] slots = column.slotsOfRows(first, count);
        boolean[] present = column.present;
        long[] words = column.words;
        byte[] bytes = column.bytes;
        boolean narrow = column.maxLength() <= 2 * Long.BYTES;
        for (int i = 0; i < count; i++) {
            int slot = slots[first + i];
            long slice = present[slot] ? words[slot] : 0;
            int start = (int) (slice >>> Integer.SIZE);
            int length = (int) slice;
            int at = positions[i];
            positions[i] = at + length;
            // Copying a fixed number of bytes avoids branches on the length, which a processor cannot predict.
            if (length > TextFormatter.OVERRUN || start > bytes.length - TextFormatter.OVERRUN) {
                System.arraycopy(bytes, start, into, at, length);
                continue;
            }
            SwarDigits.store(into, at, SwarDigits.load(bytes, start));
            SwarDigits.store(into, at + 8, SwarDigits.load(bytes, start + 8));
            if (!narrow) {
                SwarDigits.store(into, at + 16, SwarDigits.load(bytes, start + 16));
                SwarDigits.store(into, at + 24, SwarDigits.load(bytes, start + 24));
            }
        }
    }

    /**
     * Sets {@code count} rows from {@code first} on, from the start of an array of the values that {@link #getLongs}
     * returns. A row whose value is {@link #NONE}, or outside the type's range, becomes null.
     *
     * @return how many rows became null
     */
    public static int setLongs(ColumnBuilder builder, int first, int count, long[] values) {
        boolean wide = builder.type().kind() == DataType.Kind.DECIMAL
                && !builder.type().isEncoded();
        builder.require(wide || builder.type().isEncoded(), "one long");
        builder.ensureRows(first + count);
        System.arraycopy(values, 0, builder.words, first, count);
        if (wide) {
            extendSigns(builder.words, builder.highWords, first, first + count);
        }
        return builder.acceptWords(first, first + count);
    }

    /** Copies all rows of a column of the builder's type, to the rows from {@code first} on. */
    public static void setAll(ColumnBuilder builder, int first, Column source) {
        builder.require(builder.type().equals(source.type()), "values of another type");
        int rows = source.size();
        int[] slots = source.slotsOfRows(0, rows);
        builder.ensureRows(first + rows);
        copySlots(source.present, slots, rows, builder.present, first);
        copySlots(source.words, slots, rows, builder.words, first);
        if (source.twoWords()) {
            copySlots(source.highWords, slots, rows, builder.highWords, first);
        } else if (source.hasBytes()) {
            builder.copySlices(source.bytes, first, first + rows);
            builder.maxLength = Math.max(builder.maxLength, source.maxLength());
        }
    }

    private static void copySlots(boolean[] values, int[] slots, int rows, boolean[] into, int first) {
        for (int row = 0; row < rows; row++) {
            into[first + row] = values[slots[row]];
        }
    }

    private static void copySlots(long[] values, int[] slots, int rows, long[] into, int first) {
        for (int row = 0; row < rows; row++) {
            into[first + row] = values[slots[row]];
        }
    }

    private static void extendSigns(long[] words, long[] highWords, int from, int to) {
        for (int row = from; row < to; row++) {
            highWords[row] = words[row] >> (Long.SIZE - 1);
        }
    }

    /**
     * Sets {@code count} rows from {@code first} on to ranges of the {@linkplain ColumnBuilder#clearAndBorrow borrowed}
     * buffer. Their {@link Span}s are every {@code stride}th element of an array, from {@code offset} on.
     */
    public static void setSlices(ColumnBuilder builder, int first, int count, long[] spans, int offset, int stride) {
        builder.requireBorrowed();
        builder.ensureRows(first + count);
        boolean[] present = builder.present;
        long[] words = builder.words;
        int limit = builder.bytes.length;
        int lengths = 0;
        for (int row = first, at = offset; row < first + count; row++, at += stride) {
            long span = spans[at];
            int start = Span.start(span);
            int end = Span.end(span);
            if (end < start || end > limit) {
                throw new IndexOutOfBoundsException("The span from " + start + " to " + end + " is not in the buffer");
            }
            present[row] = !Span.isNull(span);
            words[row] = (long) start << Integer.SIZE | (end - start);
            lengths = Math.max(lengths, end - start);
        }
        builder.maxLength = Math.max(builder.maxLength, lengths);
    }
}

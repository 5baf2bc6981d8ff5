package io.millrace.transforms.codec;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Span;
import java.util.Arrays;

/**
 * The binary formats in which {@link RowCodec} stores a value. A value starts with a tag byte: {@link #NULL}, its
 * length plus one, or {@link #LONG_VALUE} followed by its length as an int.
 */
enum ValueEncoding {
    WHOLE,
    BYTES,
    DOUBLE,
    TWO_WORDS;

    /** The most that writing a value touches, apart from the content of text or bytes. */
    static final int MAX_FIXED_BYTES = 1 + 2 * Long.BYTES;

    /** The most that the length before text or bytes takes. */
    static final int MAX_LENGTH_BYTES = 1 + Integer.BYTES;

    private static final int NULL = 0;
    private static final int LONG_VALUE = 0xFF;

    static ValueEncoding of(DataType type) {
        return switch (type.kind()) {
            case TEXT, BYTES -> BYTES;
            case DOUBLE -> DOUBLE;
            default -> type.isEncoded() ? WHOLE : TWO_WORDS;
        };
    }

    /** Returns the length of the content of text or bytes, and otherwise 0. */
    int contentLength(Column column, int row) {
        return this == BYTES && !column.isNull(row) ? column.byteLength(row) : 0;
    }

    /** Returns the position after the value. Bytes beyond it may be overwritten. */
    int write(Column column, int row, byte[] bytes, int at) {
        if (column.isNull(row)) {
            bytes[at] = NULL;
            return at + 1;
        }
        if (this == BYTES) {
            return column.copyBytes(row, bytes, writeLength(column.byteLength(row), bytes, at));
        }
        if (this == WHOLE) {
            return writeWhole(column.getEncoded(row), bytes, at);
        }
        int length;
        if (this == DOUBLE) {
            length = Long.BYTES;
            ByteSink.setLong(bytes, at + 1, Double.doubleToLongBits(column.getDouble(row)));
        } else {
            length = 2 * Long.BYTES;
            ByteSink.setLong(bytes, at + 1, column.getHighWord(row));
            ByteSink.setLong(bytes, at + 1 + Long.BYTES, column.getLowWord(row));
        }
        bytes[at] = (byte) (length + 1);
        return at + 1 + length;
    }

    static int writeWhole(long value, byte[] bytes, int at) {
        int length = ((Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) >> 3) + 1;
        bytes[at] = (byte) (length + 1);
        ByteSink.setLong(bytes, at + 1, value << (Long.SIZE - Byte.SIZE * length));
        return at + 1 + length;
    }

    /** A length of -1 writes a null. */
    static int writeLength(int length, byte[] bytes, int at) {
        if (length + 1 < LONG_VALUE) {
            bytes[at] = (byte) (length + 1);
            return at + 1;
        }
        bytes[at] = (byte) LONG_VALUE;
        ByteSink.setLong(bytes, at + 1, (long) length << Integer.SIZE);
        return at + 1 + Integer.BYTES;
    }

    /** Returns the position after the value. A null leaves the builder as it is. */
    int read(byte[] bytes, int position, ColumnBuilder builder, int row, boolean borrowing) {
        int tag = bytes[position] & 0xFF;
        int at = position + 1;
        if (tag == NULL) {
            return at;
        }
        int length = tag - 1;
        if (this == WHOLE) {
            builder.setEncoded(row, paddedLongAt(bytes, at) >> (Long.SIZE - Byte.SIZE * length));
        } else if (this == BYTES) {
            if (tag == LONG_VALUE) {
                length = ByteSink.intAt(bytes, at);
                at += Integer.BYTES;
            }
            if (borrowing) {
                builder.setSlice(row, at, at + length);
            } else {
                builder.setBytes(row, bytes, at, at + length);
            }
        } else if (this == DOUBLE) {
            builder.setDouble(row, Double.longBitsToDouble(ByteSink.longAt(bytes, at)));
        } else {
            builder.setWords(row, ByteSink.longAt(bytes, at), ByteSink.longAt(bytes, at + Long.BYTES));
        }
        return at + length;
    }

    /**
     * Reads {@link #WHOLE} values for {@link ColumnArrays#setLongs}, and moves each position past its value. Returns how
     * many are null.
     */
    static int readWholes(byte[] bytes, int[] positions, int first, int count, long[] into) {
        int nulls = 0;
        for (int i = 0; i < count; i++) {
            int at = positions[first + i];
            int tag = bytes[at];
            if (tag == NULL) {
                into[i] = ColumnArrays.NONE;
                positions[first + i] = at + 1;
                nulls++;
            } else {
                into[i] = paddedLongAt(bytes, at + 1) >> (Long.SIZE - Byte.SIZE * (tag - 1));
                positions[first + i] = at + tag;
            }
        }
        return nulls;
    }

    /** Reads the {@link Span}s of {@link #BYTES} values, and moves each position past its value. */
    static void readSpans(byte[] bytes, int[] positions, int first, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            int at = positions[first + i];
            int tag = bytes[at] & 0xFF;
            int start = at + 1;
            int end = at + Math.max(tag, 1);
            if (tag == LONG_VALUE) {
                start = at + MAX_LENGTH_BYTES;
                end = start + ByteSink.intAt(bytes, at + 1);
            }
            into[i] = tag == NULL ? Span.NULL : Span.quoted(start, end);
            positions[first + i] = end;
        }
    }

    private static long paddedLongAt(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES
                ? ByteSink.longAt(bytes, at)
                : ByteSink.longAt(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
    }
}

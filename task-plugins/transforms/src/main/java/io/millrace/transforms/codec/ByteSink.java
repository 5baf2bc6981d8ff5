package io.millrace.transforms.codec;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Column;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A growable byte buffer for encoding keys and rows. Numbers are big-endian. At least eight spare bytes follow the
 * content, so a long can be read at any position in it. Not thread-safe.
 */
public final class ByteSink {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int MAX_BYTES = 1 << 30;

    private byte[] bytes = new byte[64];
    private int length;

    /** Reads what {@link #putInt} wrote. */
    public static int intAt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    /** Reads what {@link #putLong} wrote. */
    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static void setLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    /** Returns the array itself, which a later write may replace. */
    public byte[] array() {
        return bytes;
    }

    /** Returns the number of bytes written. */
    public int length() {
        return length;
    }

    /** Clears the content and keeps the array. */
    public void clear() {
        length = 0;
    }

    /** Returns a copy of the content, and clears the buffer. */
    public byte[] take() {
        byte[] content = Arrays.copyOf(bytes, length);
        clear();
        return content;
    }

    void truncate(int newLength) {
        length = newLength;
    }

    /** Adds the low eight bits. */
    public void putByte(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
    }

    /** Adds four bytes. */
    public void putInt(int value) {
        setInt(extend(Integer.BYTES), value);
    }

    /** Replaces four bytes that were added before. */
    public void setInt(int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Adds eight bytes. */
    public void putLong(long value) {
        int at = extend(Long.BYTES);
        LONGS.set(bytes, at, value);
    }

    /** Adds a range of an array. */
    public void put(byte[] source, int start, int end) {
        int at = extend(end - start);
        System.arraycopy(source, start, bytes, at, end - start);
    }

    /** Adds a row's bytes, or its text as UTF-8. */
    public void put(Column column, int row) {
        int at = extend(column.byteLength(row));
        column.copyBytes(row, bytes, at);
    }

    /** Adds a byte, and then the low {@code count} bytes of a value. */
    void putTagged(int tag, long value, int count) {
        int at = extend(1 + count);
        bytes[at] = (byte) tag;
        LONGS.set(bytes, at + 1, value << (Long.SIZE - Byte.SIZE * count));
    }

    /** Adds bytes of any content, for the caller to fill, and returns the position of the first. */
    public int extend(int count) {
        int at = length;
        if (count > bytes.length - Long.BYTES - at) {
            grow(count);
        }
        length = at + count;
        return at;
    }

    /** Makes room for that many bytes in all, and no more. */
    public void ensureCapacity(int capacity) {
        if (capacity > bytes.length - Long.BYTES) {
            bytes = Arrays.copyOf(bytes, capacity + Long.BYTES);
        }
    }

    private void grow(int count) {
        if (count > MAX_BYTES - length) {
            throw new MillraceException("A row exceeds the limit of 1 GiB. Leave out its largest columns.");
        }
        // Some room after a large value keeps the few bytes that follow it from making the array grow by half again.
        int wanted = Math.max(length + count + count / 32, bytes.length + bytes.length / 2);
        ensureCapacity(Math.min(MAX_BYTES, wanted));
    }
}

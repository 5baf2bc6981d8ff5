package io.millrace.core.expression.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.LargeAllocations;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.ValueTooLargeException;
import java.util.Arrays;

/**
 * A reusable buffer in which expression functions read and build UTF-8 text, or plain bytes, without allocating.
 * Positions are byte indexes, and characters are code points.
 */
public final class Utf8Buffer {
    static final int MAX_BYTES = 16 << 20;
    /** A value is copied several times on its way to a destination, so a larger one cannot fit. */
    private static final long MAX_BYTES_IN_HEAP = Runtime.getRuntime().maxMemory() / 6;

    private static final byte[] NONE = {};

    private byte[] bytes = NONE;
    private int length;

    /** Rejects oversized computed text before it can exhaust memory. */
    public static void checkSize(long size) {
        if (size > LargeAllocations.FREE_BYTES) {
            checkLargeSize(size);
        }
    }

    private static void checkLargeSize(long size) {
        if (size > MAX_BYTES) {
            throw new ValueException("The result would exceed the limit of 16 MiB for one text.");
        }
        if (size > MAX_BYTES_IN_HEAP) {
            throw new ValueTooLargeException(size);
        }
        LargeAllocations.beforeValue(size);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    void clear() {
        length = 0;
    }

    /** Appends text or bytes of any size. */
    void load(Column column, int row) {
        reserve(column.byteLength(row));
        length = column.copyBytes(row, bytes, length);
    }

    /** Appends any value in its plain text form. */
    public void append(Column column, int row) {
        int room = TextFormatter.maxLength(column, row);
        checkSize((long) length + room);
        reserve(room);
        length = TextFormatter.format(column, row, bytes, length);
    }

    public void append(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        checkSize((long) length + utf8.length);
        reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, length, utf8.length);
        length += utf8.length;
    }

    public void appendCodePoint(int codePoint) {
        reserve(4);
        if (codePoint < 0x80) {
            bytes[length++] = (byte) codePoint;
            return;
        }
        int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        bytes[length++] = (byte) ((0xFF80 >> following) | (codePoint >> (6 * following)));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            bytes[length++] = (byte) (0x80 | ((codePoint >> shift) & 0x3F));
        }
    }

    public int codePointAt(int position) {
        if (bytes[position] >= 0) {
            return bytes[position];
        }
        int end = next(position);
        int codePoint = bytes[position] & (0x7F >> (end - position));
        for (int i = position + 1; i < end; i++) {
            codePoint = (codePoint << 6) | (bytes[i] & 0x3F);
        }
        return codePoint;
    }

    /** Returns the position of the character after the one at a position. */
    public int next(int position) {
        int next = position + 1;
        while (next < length && continues(bytes[next])) {
            next++;
        }
        return next;
    }

    /** Returns the position some characters further on, or the end. */
    public int skip(int from, long characters) {
        int position = from;
        for (long i = 0; i < characters && position < length; i++) {
            position = next(position);
        }
        return position;
    }

    public int characterCount() {
        int count = 0;
        for (int i = 0; i < length; i++) {
            count += continues(bytes[i]) ? 0 : 1;
        }
        return count;
    }

    private static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }

    private void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + more, 2 * bytes.length));
        }
    }
}

package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Column;
import io.millrace.api.data.TextFormatter;
import io.millrace.flatfile.scan.SwarSearch;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A growable, reusable buffer of formatted UTF-8 lines, which an encoder fills and the writer of a Flat File
 * Destination drains.
 */
final class LineBuffer {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 2 * SwarSearch.PADDING;

    byte[] bytes = new byte[SwarSearch.PADDING];
    int length;

    /** The position after each row's line end, which distinguishes it from a line break inside a value. */
    private int[] rowEnds = {};

    private int rows;

    void clear() {
        length = 0;
        rows = 0;
    }

    void endRow(int position) {
        if (rows == rowEnds.length) {
            rowEnds = Arrays.copyOf(rowEnds, 2 * rows + 1);
        }
        rowEnds[rows++] = position;
    }

    /**
     * Copies the rows into another buffer, replacing the last {@code oldLength} bytes of each with another line end.
     */
    void copyWithLineEnd(int oldLength, byte[] lineEnd, LineBuffer into) {
        into.clear();
        into.reserve(length + (long) rows * lineEnd.length);
        for (int row = 0; row < rows; row++) {
            int start = row == 0 ? 0 : rowEnds[row - 1];
            int count = rowEnds[row] - oldLength - start;
            System.arraycopy(bytes, start, into.bytes, into.length, count);
            into.length += count;
            into.append(lineEnd);
        }
    }

    /** Serializes the buffer for transfer between machines. */
    byte[] serialize(boolean withRowEnds) {
        int count = withRowEnds ? rows : 0;
        ByteBuffer packed = ByteBuffer.allocate(Math.addExact(Integer.BYTES * (1 + count), length));
        packed.putInt(count);
        for (int row = 0; row < count; row++) {
            packed.putInt(rowEnds[row]);
        }
        return packed.put(bytes, 0, length).array();
    }

    void deserialize(byte[] packed) {
        clear();
        ByteBuffer source = ByteBuffer.wrap(packed);
        for (int count = source.getInt(); count > 0; count--) {
            endRow(source.getInt());
        }
        reserve(source.remaining());
        length = source.remaining();
        source.get(bytes, 0, length);
    }

    /** Makes room for that many bytes in all, and keeps those that are there. */
    void reserve(long total) {
        if (total > bytes.length - SwarSearch.PADDING) {
            if (total > MAX_BYTES) {
                throw new MillraceException(
                        "The rows of one batch exceed the limit of 1 GiB of text. Shorten the values.");
            }
            bytes = Arrays.copyOf(
                    bytes, (int) Math.min(MAX_BYTES, Math.max(total, bytes.length * 3L / 2)) + SwarSearch.PADDING);
        }
    }

    void append(byte[] more) {
        reserve((long) length + more.length);
        System.arraycopy(more, 0, bytes, length, more.length);
        length += more.length;
    }

    /** Adds a value in its plain form, or nothing for a null. */
    void append(Column column, int row) {
        if (!column.isNull(row)) {
            reserve((long) length + TextFormatter.maxLength(column, row));
            length = TextFormatter.format(column, row, bytes, length);
        }
    }

    String text() {
        return new String(bytes, 0, length, UTF_8);
    }
}

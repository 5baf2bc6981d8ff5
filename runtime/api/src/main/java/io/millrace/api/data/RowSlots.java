package io.millrace.api.data;

import java.util.Arrays;

/**
 * A buffer in which a block of rows is encoded a column at a time, which is faster than row by row. Each row has a slot
 * of its own, and each column is appended to all of them, for example by {@link TextFormatter#formatAll}. Not
 * thread-safe.
 */
public final class RowSlots {
    /** The most rows of a block, few enough that their slots stay in a core's first cache. */
    public static final int MAX_ROWS = 128;

    /** The spare bytes at the end of each slot, which writers and readers of whole words may touch. */
    public static final int PADDING = 64;

    private static final int BLOCK_BYTES = 128 << 10;

    /** A column with a longer value than this is measured row by row, so that one value does not widen every slot. */
    private static final int MAX_UNMEASURED_LENGTH = 256;

    private static final int CACHE_LINE = 64;
    private static final byte[] NO_BYTES = {};

    private final int[] starts = new int[MAX_ROWS];
    private final int[] ends = new int[MAX_ROWS];
    private final long[] measured = new long[MAX_ROWS];
    private byte[] bytes = NO_BYTES;
    private int rows;

    /**
     * Makes empty slots for at least one row and at most {@code most}, from {@code first} on. Each has room for the
     * {@linkplain TextFormatter#maxLength(Column, int) plain text} of its row's other values, and for its text and bytes
     * as they are, times {@code expansion}.
     *
     * @param extra the bytes that each value may need besides
     * @return the number of rows
     * @throws ValueException if a row needs more than 1 GiB
     */
    public int layOut(Column[] columns, int first, int most, int expansion, int extra) {
        int count = Math.min(most, MAX_ROWS);
        Arrays.fill(measured, 0);
        long fixed = PADDING + (long) extra * columns.length;
        for (Column column : columns) {
            if (column.maxLength() > MAX_UNMEASURED_LENGTH) {
                measure(column, first, count, expansion);
            } else if (column.hasBytes()) {
                fixed += (long) expansion * column.maxLength();
            } else {
                fixed += TextFormatter.maxLength(column);
            }
        }
        // Slots that lie an even number of cache lines apart would compete for a few sets of the cache.
        place(count, ((fixed + CACHE_LINE - 1) & -CACHE_LINE) | CACHE_LINE);
        return rows;
    }

    private void measure(Column column, int first, int count, int expansion) {
        ColumnArrays.getLengths(column, first, count, ends);
        for (int i = 0; i < count; i++) {
            measured[i] += (long) expansion * Math.max(ends[i], 0);
        }
    }

    private void place(int count, long fixed) {
        long total = 0;
        int row = 0;
        for (; row < count && total < BLOCK_BYTES; row++) {
            starts[row] = (int) total;
            total += fixed + measured[row];
        }
        rows = row;
        System.arraycopy(starts, 0, ends, 0, row);
        if (total > bytes.length) {
            allocate(total);
        }
    }

    private void allocate(long total) {
        if (total > ColumnBuilder.MAX_BYTES) {
            throw new ValueException("A row exceeds the limit of 1 GiB. Leave out its largest columns.");
        }
        // The old array can be collected to make room for the new one.
        bytes = NO_BYTES;
        bytes = new byte[(int) (total + Math.min(total, BLOCK_BYTES) / 2)];
    }

    /** Returns the array that holds the slots, which {@link #layOut} may replace. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns where each row of the block starts. */
    public int[] starts() {
        return starts;
    }

    /** Returns where each row of the block ends so far. Whoever appends to a row moves its end. */
    public int[] ends() {
        return ends;
    }

    /** Appends the same bytes to every row. */
    public void append(byte[] constant) {
        byte[] into = bytes;
        int[] positions = ends;
        if (constant.length == 1) {
            byte only = constant[0];
            for (int i = 0; i < rows; i++) {
                into[positions[i]++] = only;
            }
            return;
        }
        for (int i = 0; i < rows; i++) {
            System.arraycopy(constant, 0, into, positions[i], constant.length);
            positions[i] += constant.length;
        }
    }

    /** Returns the length of all rows of the block together. */
    public int usedBytes() {
        int total = 0;
        for (int i = 0; i < rows; i++) {
            total += ends[i] - starts[i];
        }
        return total;
    }

    /** Gives up the array if a large row has grown it. */
    public void trim() {
        if (bytes.length > 2 * BLOCK_BYTES) {
            bytes = NO_BYTES;
        }
    }
}

package io.millrace.flatfile.scan;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches byte arrays for separators, quotes and line ends eight bytes at a time (SIMD within a register, SWAR). An
 * array must have {@link #PADDING} spare bytes after its data.
 */
public final class SwarSearch {
    public static final int PADDING = 80;
    /** One long has a bit for each byte of a window. */
    static final int WINDOW_BITS = 6;

    private static final int WINDOWS_PER_CALL = 64;
    static final long HIGH_BITS = 0x8080808080808080L;
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long LINE_FEEDS = '\n' * LOW_BITS;
    private static final long RETURNS = '\r' * LOW_BITS;
    private static final long PAST_RETURNS = ('\r' + 1) * LOW_BITS;
    /** A multiplier that lines up the high bits of all bytes in the last one. */
    private static final long GATHER = 0x0002040810204081L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private SwarSearch() {}

    public static long wordAt(byte[] data, int index) {
        return (long) LONGS.get(data, index);
    }

    /** Returns a word with the byte in all eight places. */
    public static long repeat(int value) {
        return (value & 0xFF) * LOW_BITS;
    }

    /** Marks the first byte that equals the repeated one. Later ones are marked too, and perhaps others. */
    public static long match(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /** As {@link #match}, also for either kind of line end. */
    private static long matchOrLineEnd(long word, long repeated) {
        return match(word, repeated) | match(word, LINE_FEEDS) | match(word, RETURNS);
    }

    /**
     * Sets a bit for each byte of a range that is a line end or the repeated ASCII byte, and for a few others. Bit
     * {@code i % 64} of element {@code i / 64} stands for byte {@code i}.
     *
     * @return {@code reused}, or a new array if that is too short
     */
    static long[] candidates(byte[] data, int from, int to, long repeated, long[] reused) {
        int end = (to >>> WINDOW_BITS) + 1;
        long[] masks = reused.length < end ? new long[end + end / 16] : reused;
        // Many short calls get the loop compiled early.
        for (int window = from >>> WINDOW_BITS; window < end; window += WINDOWS_PER_CALL) {
            markWindows(data, window, Math.min(end, window + WINDOWS_PER_CALL), repeated, masks);
        }
        return masks;
    }

    private static void markWindows(byte[] data, int first, int end, long repeated, long[] masks) {
        for (int window = first; window < end; window++) {
            masks[window] = candidates(data, window << WINDOW_BITS, repeated);
        }
    }

    private static long candidates(byte[] data, int from, long repeated) {
        return candidates(wordAt(data, from), repeated)
                | candidates(wordAt(data, from + 8), repeated) << 8
                | candidates(wordAt(data, from + 16), repeated) << 16
                | candidates(wordAt(data, from + 24), repeated) << 24
                | candidates(wordAt(data, from + 32), repeated) << 32
                | candidates(wordAt(data, from + 40), repeated) << 40
                | candidates(wordAt(data, from + 48), repeated) << 48
                | candidates(wordAt(data, from + 56), repeated) << 56;
    }

    private static long candidates(long word, long repeated) {
        return (matchOrControl(word, repeated) * GATHER) >>> 56;
    }

    /** Marks each line end and each byte that equals the repeated ASCII one, and a few others. */
    public static long matchOrControl(long word, long repeated) {
        return (((word ^ repeated) - LOW_BITS) | (word - PAST_RETURNS)) & ~word & HIGH_BITS;
    }

    /** Returns the place in its word of the first marked byte. */
    public static int first(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Finds the next line end or repeated byte. The caller makes sure that there is one. */
    public static int find(byte[] data, int from, long repeated) {
        int at = from;
        long marks = matchOrLineEnd(wordAt(data, at), repeated);
        while (marks == 0) {
            at += Long.BYTES;
            marks = matchOrLineEnd(wordAt(data, at), repeated);
        }
        return at + first(marks);
    }

    public static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** Returns the position after the line end at {@code at}, which is two bytes long if it is CR LF. */
    public static int afterLineEnd(byte[] data, int at, int end) {
        return data[at] == '\r' && at + 1 < end && data[at + 1] == '\n' ? at + 2 : at + 1;
    }

    /** Counts the line ends in a range. */
    public static int countLines(byte[] data, int from, int end) {
        int lines = 0;
        for (int at = from; at < end; at = isLineEnd(data[at]) ? afterLineEnd(data, at, end) : at + 1) {
            lines += isLineEnd(data[at]) ? 1 : 0;
        }
        return lines;
    }
}

package io.millrace.flatfile;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. An array must have {@link #SLACK} bytes to spare after its data. */
final class Words {
    static final int SLACK = 16;
    static final long HIGH_BITS = 0x8080808080808080L;
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long LINE_FEEDS = '\n' * LOW_BITS;
    private static final long RETURNS = '\r' * LOW_BITS;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    static long at(byte[] data, int index) {
        return (long) LONGS.get(data, index);
    }

    /** Copies a short range faster than the library does, by overrunning both arrays by up to {@link #SLACK}. */
    static void copy(byte[] from, int start, byte[] into, int at, int length) {
        int done = 0;
        do {
            LONGS.set(into, at + done, at(from, start + done));
            LONGS.set(into, at + done + Long.BYTES, at(from, start + done + Long.BYTES));
            done += 2 * Long.BYTES;
        } while (done < length);
    }

    /** Returns a word with the byte in all eight places. */
    static long repeat(int value) {
        return (value & 0xFF) * LOW_BITS;
    }

    /** Marks the first byte that equals the repeated one. Marks after the first may be false. */
    static long match(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /** As {@link #match}, also for either kind of line end. */
    static long matchOrLineEnd(long word, long repeated) {
        return match(word, repeated) | match(word, LINE_FEEDS) | match(word, RETURNS);
    }

    /** Returns the place in its word of the first marked byte. */
    static int first(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Finds the next line end or repeated byte. The caller makes sure that there is one. */
    static int find(byte[] data, int from, long repeated) {
        int at = from;
        long marks = matchOrLineEnd(at(data, at), repeated);
        while (marks == 0) {
            at += Long.BYTES;
            marks = matchOrLineEnd(at(data, at), repeated);
        }
        return at + first(marks);
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** Returns the position after the line end at {@code at}, which is two bytes long if it is CR LF. */
    static int afterLineEnd(byte[] data, int at, int end) {
        return data[at] == '\r' && at + 1 < end && data[at + 1] == '\n' ? at + 2 : at + 1;
    }

    /** Counts the line ends in a range. */
    static int countLines(byte[] data, int from, int end) {
        int lines = 0;
        for (int at = from; at < end; at = isLineEnd(data[at]) ? afterLineEnd(data, at, end) : at + 1) {
            lines += isLineEnd(data[at]) ? 1 : 0;
        }
        return lines;
    }
}

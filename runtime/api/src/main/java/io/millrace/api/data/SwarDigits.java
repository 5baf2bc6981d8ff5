package io.millrace.api.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Parses and formats eight ASCII digits at once in one long (SWAR), with the first digit in the lowest byte. The code
 * does not branch on the number of digits, which a processor cannot predict.
 */
final class SwarDigits {
    static final int LIMIT = 100_000_000;
    static final long ZEROS = 0x3030303030303030L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private SwarDigits() {}

    static long load(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** As {@link #load}, with zeros for the bytes past the end of the array. */
    static long loadPadded(byte[] bytes, int at) {
        if (at <= bytes.length - Long.BYTES) {
            return load(bytes, at);
        }
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = word << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return word;
    }

    static void store(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** Returns the number that the first {@code count} bytes spell, for 1 to 8 of them, or -1 if one is no digit. */
    static long parse(long word, int count) {
        long pairs = parsePairs(word, count);
        if (pairs < 0) {
            return -1;
        }
        long fours = (pairs * (100 << 16 | 1)) >>> 16 & 0x0000FFFF0000FFFFL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }

    /** As {@link #parse}, but leaves each pair of digits as a number in 16 bits of its own. */
    static long parsePairs(long word, int count) {
        long digits = (word ^ ZEROS) << (Long.SIZE - Byte.SIZE * count);
        if (((digits | (digits + 0x7676767676767676L)) & 0x8080808080808080L) != 0) {
            return -1;
        }
        return (digits * (10 << 8 | 1)) >>> 8 & 0x00FF00FF00FF00FFL;
    }

    /** Returns all eight digits as bytes from 0 to 9, which {@link #ZEROS} turns into ASCII. */
    static long toDigits(int number) {
        int high = number / 10_000;
        long fours = high | (long) (number - high * 10_000) << 32;
        // Each lane is divided by 100, then by 10, as a multiplication that is exact over the lane's range.
        long hundreds = ((fours * 5243) >>> 19) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (pairs - tens * 10) << 8;
    }
}

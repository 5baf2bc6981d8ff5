package io.millrace.flatfile.scan;

/** Finds malformed UTF-8 in a byte array without decoding it. */
public final class Utf8Validator {
    static final int VALID = Integer.MAX_VALUE;

    /** Many short calls get a loop compiled sooner than one long call does. */
    private static final int BLOCK = 4096;

    private Utf8Validator() {}

    /** Returns the position of the first malformed sequence in data that ends with a line end, or {@link #VALID}. */
    public static int firstMalformed(byte[] data, int from, int end) {
        int at = from;
        while (at < end) {
            if (data[at] >= 0) {
                at = afterAscii(data, at, Math.min(end, at + BLOCK));
            } else {
                int length = sequenceLength(data, at);
                if (length == 0) {
                    return at;
                }
                at += length;
            }
        }
        return VALID;
    }

    private static int afterAscii(byte[] data, int from, int end) {
        for (int at = from; at < end; at += 2 * Long.BYTES) {
            long first = SwarSearch.wordAt(data, at) & SwarSearch.HIGH_BITS;
            long second = SwarSearch.wordAt(data, at + Long.BYTES) & SwarSearch.HIGH_BITS;
            if ((first | second) != 0) {
                return at + (first != 0 ? SwarSearch.first(first) : Long.BYTES + SwarSearch.first(second));
            }
        }
        return end;
    }

    /** The narrower ranges of a second byte keep out overlong forms, surrogates and values past U+10FFFF. */
    private static int sequenceLength(byte[] data, int at) {
        int lead = data[at] & 0xFF;
        int second = data[at + 1] & 0xFF;
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (lead < 0xC2 || lead > 0xF4 || second < least || second > greatest) {
            return 0;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        for (int i = 2; i < length; i++) {
            if ((data[at + i] & 0xC0) != 0x80) {
                return 0;
            }
        }
        return length;
    }
}

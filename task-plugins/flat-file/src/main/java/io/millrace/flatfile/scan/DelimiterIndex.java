package io.millrace.flatfile.scan;

/**
 * Lists where separators and line ends may be in the next few kilobytes of a chunk. Listing them apart from reading the
 * fields avoids branches on the fields' lengths, which a processor cannot predict.
 */
final class DelimiterIndex {
    /** Follows the last position. */
    static final int END = -1;

    private static final int BLOCK = 32 * SwarSearch.WINDOW;
    private static final int STEP = 8;

    /** Ascending positions, among them all separators and line ends of the block, whether in quotes or not. */
    final int[] positions = new int[BLOCK + STEP + 1];

    private final long separators;
    private int indexed;

    DelimiterIndex(long separators) {
        this.separators = separators;
    }

    void clear() {
        indexed = 0;
        positions[0] = END;
    }

    /** Replaces the positions with those of the next block, which starts no earlier than {@code least}. */
    void fill(byte[] data, int least, int end) {
        int window = Math.max(least, indexed);
        int stop = Math.min(end, window + BLOCK);
        int count = 0;
        do {
            count = add(SwarSearch.candidates(data, window, separators), window, count);
            window += SwarSearch.WINDOW;
        } while (window < stop);
        positions[count] = END;
        indexed = window;
    }

    /** Writes whole steps, whatever the number of bits. The surplus is overwritten later. */
    private int add(long candidates, int window, int count) {
        int[] into = positions;
        long bits = candidates;
        int at = count;
        do {
            for (int i = 0; i < STEP; i++) {
                into[at + i] = window + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
            }
            at += STEP;
        } while (bits != 0);
        return count + Long.bitCount(candidates);
    }
}

package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType.Kind;
import io.millrace.flatfile.scan.SwarSearch;

/**
 * Puts the fields that a reader would misread in quotes. It works in place, so a field needs room for twice its length
 * and two bytes more, and 32 bytes after that.
 */
final class FieldQuoter {
    private static final byte QUOTE = '"';
    private static final long QUOTES = SwarSearch.repeat(QUOTE);

    /** The characters, apart from letters and digits, that a number, date or other non-text value can contain. */
    private static final String VALUE_MARKS = " +-.:";

    private static final int WINDOW = 4 * Long.BYTES;

    /** For each length of field, the bits that {@link #mayNeedQuotes} has for its bytes. */
    private static final long[] BITS_OF_LENGTH = new long[WINDOW + 1];

    static {
        for (int at = 0; at < WINDOW; at++) {
            long highBit = 0x80L << (Byte.SIZE * (at % Long.BYTES));
            BITS_OF_LENGTH[at + 1] = BITS_OF_LENGTH[at] | (highBit >>> (at / Long.BYTES));
        }
    }

    private final byte[] separator;
    private final long separators;
    private final boolean anyValueMayClash;

    FieldQuoter(byte[] separator) {
        this.separator = separator;
        this.separators = SwarSearch.repeat(separator[0]);
        this.anyValueMayClash = Character.isLetterOrDigit(separator[0]) || VALUE_MARKS.indexOf(separator[0]) >= 0;
    }

    /** Returns false if no value of that kind needs quotes. */
    boolean concerns(Kind kind) {
        return kind == Kind.TEXT || kind == Kind.BYTES || anyValueMayClash;
    }

    /**
     * Quotes the fields that hold a separator, a quote or a line break, and empty values, which would read as null. The
     * i-th field holds row {@code first + i}, and its end moves if it is quoted.
     */
    void quoteClashes(Column column, int first, int count, byte[] bytes, int[] starts, int[] ends) {
        for (int i = 0; i < count; i++) {
            int start = starts[i];
            int end = ends[i];
            if (start == end ? !column.isNull(first + i) : mayNeedQuotes(bytes, start, end)) {
                ends[i] = start == end || clashes(bytes, start, end) ? quote(bytes, start, end) : end;
            }
        }
    }

    /** Looks at a fixed number of bytes, because a processor cannot predict a branch on a field's length. */
    private boolean mayNeedQuotes(byte[] bytes, int start, int end) {
        int at = start;
        do {
            long marks = suspects(bytes, at) | suspects(bytes, at + 8) >>> 1;
            if (end - at > 2 * Long.BYTES) {
                marks |= suspects(bytes, at + 16) >>> 2 | suspects(bytes, at + 24) >>> 3;
            }
            if ((marks & BITS_OF_LENGTH[Math.min(end - at, WINDOW)]) != 0) {
                return true;
            }
            at += WINDOW;
        } while (at < end);
        return false;
    }

    private long suspects(byte[] bytes, int at) {
        long word = SwarSearch.wordAt(bytes, at);
        return SwarSearch.match(word, separators) | SwarSearch.matchOrControl(word, QUOTES);
    }

    private boolean clashes(byte[] bytes, int start, int end) {
        byte separatorStart = separator[0];
        for (int at = start; at < end; at++) {
            byte next = bytes[at];
            if (next == QUOTE
                    || SwarSearch.isLineEnd(next)
                    || (next == separatorStart && readsAsSeparator(bytes, at, end))) {
                return true;
            }
        }
        return false;
    }

    /** A value may end with the start of the separator, which the real one after it then completes. */
    private boolean readsAsSeparator(byte[] bytes, int at, int end) {
        for (int i = 1; i < separator.length; i++) {
            if (separator[i] != (at + i < end ? bytes[at + i] : separator[at + i - end])) {
                return false;
            }
        }
        return true;
    }

    /**
     * Quotes first-column values that a reader would skip: blank text, a byte-order mark, or a line such as
     * {@code sep=;}. Those that are in quotes already start with none of these.
     */
    static void quoteWhatLooksLikeNoRow(int count, byte[] bytes, int[] starts, int[] ends) {
        for (int i = 0; i < count; i++) {
            int start = starts[i];
            byte first = bytes[start];
            if (ends[i] > start && (first == ' ' || first == '\t' || first == (byte) 0xEF || bytes[start + 3] == '=')) {
                String text = new String(bytes, start, ends[i] - start, UTF_8);
                if (text.isBlank() || text.startsWith("\uFEFF") || text.regionMatches(true, 0, "sep=", 0, 4)) {
                    ends[i] = quote(bytes, start, ends[i]);
                }
            }
        }
    }

    /** Encloses a field in quotes, doubles those in it, and returns its new end. */
    static int quote(byte[] bytes, int start, int end) {
        int quotes = 0;
        for (int at = start; at < end; at++) {
            quotes += bytes[at] == QUOTE ? 1 : 0;
        }
        int newEnd = end + quotes + 2;
        bytes[newEnd - 1] = QUOTE;
        int rest = end;
        while (quotes > 0) {
            byte next = bytes[--rest];
            bytes[rest + quotes + 1] = next;
            if (next == QUOTE) {
                bytes[rest + quotes--] = QUOTE;
            }
        }
        System.arraycopy(bytes, start, bytes, start + 1, rest - start);
        bytes[start] = QUOTE;
        return newEnd;
    }
}

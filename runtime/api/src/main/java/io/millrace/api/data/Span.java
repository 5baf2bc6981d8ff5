package io.millrace.api.data;

/**
 * Packs a range of a byte array into one long, so that a parser can locate fields without allocating. An empty span
 * stands for null, unless it is marked as quoted.
 */
public final class Span {
    /** The span of a field that is not there. */
    public static final long NULL = 0;

    private static final long QUOTED = Long.MIN_VALUE;

    private Span() {}

    /** Returns the span from {@code start} up to, but not including, {@code end}. */
    public static long plain(int start, int end) {
        return (long) start << Integer.SIZE | end;
    }

    /** As {@link #plain}, for a value that is not null even if it is empty. */
    public static long quoted(int start, int end) {
        return plain(start, end) | QUOTED;
    }

    /** Returns the index of the first byte. */
    public static int start(long span) {
        return (int) (span >>> Integer.SIZE) & Integer.MAX_VALUE;
    }

    /** Returns the index after the last byte. */
    public static int end(long span) {
        return (int) span;
    }

    /** Returns whether the span was made by {@link #quoted}. */
    public static boolean isQuoted(long span) {
        return span < 0;
    }

    /** Returns whether the span is empty and not quoted. */
    public static boolean isNull(long span) {
        return (int) (span >>> Integer.SIZE) == (int) span;
    }
}

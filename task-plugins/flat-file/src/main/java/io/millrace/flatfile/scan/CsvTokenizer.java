package io.millrace.flatfile.scan;

import io.millrace.api.data.Span;
import org.jspecify.annotations.Nullable;

/**
 * Splits delimited records into {@linkplain Span field spans}. It unescapes doubled quotes in place, which
 * modifies the buffer.
 */
public final class CsvTokenizer {
    private final CsvDialect dialect;
    private final RowDelimiter rowEnd;
    private final int quote;
    private final long quotes;
    private final long separators;
    private final int separatorLength;
    private final boolean plain;
    private byte[] data = {};

    /** A bit for each byte of the data that may be a separator or a line end. */
    private long[] masks = {};

    private int position;
    private int end;
    private long line;
    /**
     * A quote error, deferred to the end of its record so that reading resumes at the boundary that
     * {@link RecordBoundaryScanner} found.
     */
    private @Nullable QuoteException fault;

    public CsvTokenizer(CsvDialect dialect) {
        this.dialect = dialect;
        this.rowEnd = dialect.rowDelimiter();
        this.quote = dialect.quote();
        this.quotes = dialect.quoteWord();
        this.separators = dialect.separatorWord();
        this.separatorLength = dialect.separatorLength();
        this.plain = separatorLength == 1 && !dialect.trim();
    }

    /** Starts on a range that ends with a line end. */
    public void reset(byte[] buffer, int from, int to, long firstLine) {
        data = buffer;
        position = from;
        end = to;
        line = firstLine;
        fault = null;
        if (plain) {
            masks = SwarSearch.candidates(buffer, from, to, separators, masks);
        }
    }

    public boolean hasNext() {
        return position < end;
    }

    /** Returns where the next record starts. */
    public int position() {
        return position;
    }

    /** Returns the line on which the next record starts. */
    public long line() {
        return line;
    }

    /**
     * Reads a record, stores the spans of its first {@code room} fields from {@code offset} on, and returns how many
     * fields it has.
     *
     * @throws QuoteException if a quoted field does not end as it should
     */
    public int next(long[] spans, int offset, int room) {
        int count = plain ? plainFields(spans, offset, room) : anyFields(spans, offset, room);
        position = rowEnd.after(data, position, end);
        line++;
        if (fault != null) {
            throw takeFault(fault);
        }
        return count;
    }

    /** The fast path. With the bit masks, finding a field's end neither waits for the one before nor reads its bytes. */
    private int plainFields(long[] spans, int offset, int room) {
        byte[] bytes = data;
        long[] windows = masks;
        int start = position;
        int window = start >>> SwarSearch.WINDOW_BITS;
        long suspects = windows[window] & -1L << start;
        int count = 0;
        while (true) {
            long span;
            int stop;
            if (bytes[start] == quote) {
                span = quotedField(start + 1, count);
                stop = position;
                window = stop >>> SwarSearch.WINDOW_BITS;
                suspects = windows[window] & -2L << stop;
            } else {
                do {
                    while (suspects == 0) {
                        suspects = windows[++window];
                    }
                    stop = (window << SwarSearch.WINDOW_BITS) + Long.numberOfTrailingZeros(suspects);
                    suspects &= suspects - 1;
                } while (bytes[stop] != (byte) separators && !rowEnd.isAt(bytes, stop));
                span = Span.plain(start, stop);
            }
            if (count < room) {
                spans[offset + count] = span;
            }
            count++;
            if (bytes[stop] != (byte) separators) {
                position = stop;
                return count;
            }
            start = stop + 1;
        }
    }

    private int anyFields(long[] spans, int offset, int room) {
        int count = 0;
        while (true) {
            long span = anyField(position, count);
            if (count < room) {
                spans[offset + count] = span;
            }
            count++;
            if (rowEnd.isAt(data, position)) {
                return count;
            }
            position += separatorLength;
        }
    }

    private QuoteException takeFault(QuoteException found) {
        fault = null;
        return found;
    }

    /** Leaves the position at the separator or line end after the field. */
    private long anyField(int from, int field) {
        int start = dialect.trim() ? afterSpaces(from) : from;
        if (data[start] == quote) {
            return quotedField(start + 1, field);
        }
        int stop = fieldEnd(start);
        position = stop;
        while (dialect.trim() && stop > start && data[stop - 1] == ' ') {
            stop--;
        }
        return Span.plain(start, stop);
    }

    private int fieldEnd(int from) {
        int stop = SwarSearch.find(data, from, separators);
        while (!endsField(stop)) {
            stop = SwarSearch.find(data, stop + 1, separators);
        }
        return stop;
    }

    private long quotedField(int start, int field) {
        long openingLine = line;
        int read = start;
        int written = start;
        while (read < end) {
            int at = SwarSearch.find(data, read, quotes);
            boolean lineEnd = data[at] != quote;
            boolean counts = lineEnd && rowEnd.isAt(data, at);
            int kept = (counts ? rowEnd.after(data, at, end) : at + 1) - read;
            if (written != read) {
                System.arraycopy(data, read, data, written, kept);
            }
            written += kept;
            read += kept;
            if (lineEnd) {
                line += counts ? 1 : 0;
            } else if (data[read] == quote) {
                read++;
            } else {
                position = afterSpaces(read);
                if (!endsField(position)) {
                    fault = fault != null ? fault : QuoteException.textAfter(openingLine, line, field);
                    position = fieldEnd(position);
                }
                return Span.quoted(start, written - 1);
            }
        }
        throw QuoteException.unclosed(openingLine, field);
    }

    private int afterSpaces(int from) {
        int at = from;
        while (data[at] == ' ' && !dialect.isSeparatorAt(data, at)) {
            at++;
        }
        return at;
    }

    private boolean endsField(int at) {
        return rowEnd.isAt(data, at) || dialect.isSeparatorAt(data, at);
    }
}

package io.millrace.flatfile.scan;

/**
 * Finds where the last complete record in a buffer ends. This is the only pass over a file that cannot run in parallel,
 * so it looks only at quotes and line ends. It must agree with {@link CsvTokenizer} on which quotes open a field.
 */
public final class RecordBoundaryScanner {
    private static final int BLOCK = 4096;

    private final CsvDialect dialect;
    private final long quotes;
    private long[] masks = {};
    private int boundary;
    private int linesBeforeBoundary;
    private int linesBeforeOpenQuote;
    private int allLines;

    public RecordBoundaryScanner(CsvDialect dialect) {
        this.dialect = dialect;
        this.quotes = dialect.quoteWord();
    }

    /** Scans bytes that start with a record. Overwrites the byte after them. */
    public void scan(byte[] data, int end) {
        data[end] = '\n';
        boundary = 0;
        linesBeforeBoundary = 0;
        linesBeforeOpenQuote = -1;
        allLines = 0;
        int from = 0;
        // A CR at the very end may be half of a line end, so it waits for more bytes.
        int last = end > 0 && data[end - 1] == '\r' ? end - 1 : end;
        masks = SwarSearch.candidates(data, 0, last, quotes, masks);
        // Many short calls get the loop compiled once, where one long call gets it compiled twice.
        for (int block = 0; block < last; block += BLOCK) {
            from = scanBlock(data, block, Math.min(block + BLOCK, last), end, from);
        }
    }

    /** Looks at each byte once, skipping those before {@code first}. Returns the position after the last mark. */
    private int scanBlock(byte[] data, int start, int stop, int end, int first) {
        RowDelimiter rowEnd = dialect.rowDelimiter();
        int from = first;
        for (int window = start; window < stop; window += Long.SIZE) {
            for (long bits = masks[window >>> SwarSearch.WINDOW_BITS]; bits != 0; bits &= bits - 1) {
                int at = window + Long.numberOfTrailingZeros(bits);
                if (at < from || at >= stop) {
                    continue;
                }
                if (rowEnd.isAt(data, at)) {
                    from = rowEnd.after(data, at, end);
                    allLines++;
                    if (linesBeforeOpenQuote < 0) {
                        boundary = from;
                        linesBeforeBoundary = allLines;
                    }
                } else if (data[at] == dialect.quote()) {
                    from = afterQuote(data, from, at);
                }
            }
        }
        return from;
    }

    private int afterQuote(byte[] data, int from, int at) {
        if (linesBeforeOpenQuote < 0) {
            linesBeforeOpenQuote = opensField(data, from, at) ? allLines : -1;
        } else if (data[at + 1] == data[at]) {
            return at + 2;
        } else {
            linesBeforeOpenQuote = -1;
        }
        return at + 1;
    }

    /** {@code from} is the start of the record, or follows the quote before this one. */
    private boolean opensField(byte[] data, int from, int quote) {
        if (dialect.separatorLength() == 1 && !dialect.trim()) {
            return quote == boundary || dialect.isSeparatorAt(data, quote - 1);
        }
        // Looking back is not enough here: in a|||" the separator || does not end at the quote.
        boolean atStart = from == boundary;
        int at = from;
        while (at < quote) {
            if (dialect.isSeparatorAt(data, at)) {
                atStart = true;
                at += dialect.separatorLength();
            } else {
                atStart &= dialect.trim() && data[at] == ' ';
                at++;
            }
        }
        return atStart;
    }

    /** Returns the position after the last whole record, or 0 if there is none. */
    public int boundary() {
        return boundary;
    }

    public int linesBeforeBoundary() {
        return linesBeforeBoundary;
    }

    /** Returns the number of lines before a quote that was still open at the end, or -1. */
    public int linesBeforeOpenQuote() {
        return linesBeforeOpenQuote;
    }

    /** Returns the number of line ends, in quotes or not. */
    public int lines() {
        return allLines;
    }
}

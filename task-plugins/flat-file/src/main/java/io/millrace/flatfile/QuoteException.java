package io.millrace.flatfile;

/** A quoted field that does not end as it should. {@link Faults} adds the file and the column. */
final class QuoteException extends RuntimeException {
    private static final String ADVICE =
            " Double any quote inside a quoted value, or make \"quote\" empty if the file" + " uses none.";

    private final long line;
    private final int field;

    private QuoteException(long line, int field, String message) {
        super(message + ADVICE, null, false, false);
        this.line = line;
        this.field = field;
    }

    static QuoteException unclosed(long line, int field) {
        return new QuoteException(line, field, "The quote that opens here is never closed.");
    }

    static QuoteException textAfter(long line, long closingLine, int field) {
        return new QuoteException(
                line,
                field,
                line == closingLine
                        ? "Text follows the closing quote where a separator is due. Check \"separator\"."
                        : "The quote that opens here is not closed: the next one, on line " + closingLine
                                + ", has text after it.");
    }

    /** Returns the line of the opening quote. */
    long line() {
        return line;
    }

    int field() {
        return field;
    }
}

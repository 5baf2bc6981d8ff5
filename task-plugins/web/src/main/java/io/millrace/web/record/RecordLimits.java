package io.millrace.web.record;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;

/** The limits on the depth, size and number of fields of JSON and XML records, which keep memory use bounded. */
public final class RecordLimits {
    public static final int MAX_DEPTH = 200;
    public static final int MAX_RECORD_BYTES = 32 << 20;
    public static final int MAX_COLUMNS = 2_000;

    /** How many of a document's paths are remembered, to propose or suggest one. */
    public static final int MAX_PATHS = 1_000;

    /** The estimated memory overhead of a parsed value, apart from its text. */
    public static final int BYTES_PER_VALUE = 100;

    public static final String TOO_DEEP = "It is nested more than " + MAX_DEPTH + " levels deep, which is the limit.";
    public static final String TOO_LARGE = "A record takes more than " + (MAX_RECORD_BYTES >> 20)
            + " MB of memory, which is the limit. Set \"recordPath\" to a list inside it.";

    private RecordLimits() {}

    /** Returns the failure for a parser that has run out of memory in a field's value. */
    public static MillraceException doesNotFit(String field) {
        return new MillraceException("Field " + Wording.quote(field)
                + ": Its value does not fit in memory. Give the run more with --memory.");
    }
}

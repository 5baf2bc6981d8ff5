package io.millrace.flatfile.parse;

import io.millrace.api.data.Span;
import io.millrace.flatfile.scan.ChunkBuffer;
import io.millrace.flatfile.settings.FlatFileFormat;

/** Splits the records of a chunk into one {@linkplain Span span} for each column of the file. Not thread-safe. */
public interface RecordParser {
    /** Distinguishes records with data from empty ones. */
    enum RecordKind {
        VALUES,
        /** As wide as a row, with nothing in any field. */
        NULLS,
        BLANK_LINE
    }

    static RecordParser of(FlatFileInput file, FileLayout layout, ParseErrors errors) {
        return file.settings().format() == FlatFileFormat.DELIMITED
                ? new DelimitedRecordParser(layout, errors, file.settings())
                : new FixedWidthRecordParser(file, layout);
    }

    void reset(ChunkBuffer chunk);

    /** Returns where the next record starts. */
    int position();

    /** Returns the line on which the next record starts. */
    long line();

    /**
     * Reads a record into the spans from an offset on. It may use {@link FlatFileLimits#MAX_COLUMNS} more of them as scratch.
     *
     * @throws BadRecordException for a malformed record, after the position has moved past it
     */
    RecordKind next(long[] spans, int offset);
}

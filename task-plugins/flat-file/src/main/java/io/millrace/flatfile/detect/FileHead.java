package io.millrace.flatfile.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.data.LargeAllocations;
import io.millrace.flatfile.parse.ChunkSplitter;
import io.millrace.flatfile.parse.FlatFileInput;
import io.millrace.flatfile.parse.ParseErrors;
import io.millrace.flatfile.parse.Utf8Input;
import io.millrace.flatfile.scan.BadRecordException;
import io.millrace.flatfile.scan.CsvDialect;
import io.millrace.flatfile.scan.CsvTokenizer;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.scan.FlatFileLimits;
import io.millrace.flatfile.scan.QuoteException;
import io.millrace.flatfile.scan.RowDelimiter;
import io.millrace.flatfile.scan.SwarSearch;
import io.millrace.flatfile.scan.Utf8Validator;
import io.millrace.flatfile.settings.FlatFileConnection;
import io.millrace.flatfile.settings.FlatFileFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Buffers the first lines of a file, after any byte-order mark and {@code sep=} line, so that layout detection can
 * parse them with several candidate dialects.
 */
public final class FileHead {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)(\"?)sep=([^\r\n\"])\\1[,;\t]*(?:\r\n|\r|\n)");
    private static final int MAX_SEPARATOR_LINE_BYTES = 256;

    /** A cell is a string, and detection makes more objects of it. */
    private static final int BYTES_PER_CELL = 200;

    /** Every flow has room for a sample of this size. */
    private static final int FREE_CELLS = 5_000;

    private final byte[] data;
    private final int end;
    private final int start;
    private final int firstLine;
    private final int maxRows;
    private final boolean truncated;
    private final String statedSeparator;
    private final RowDelimiter rowDelimiter;

    FileHead(FlatFileInput file, int maxRows) {
        FlatFileConnection.Settings settings = file.settings();
        this.maxRows = maxRows;
        data = new byte[FlatFileLimits.MAX_HEAD_BYTES + SwarSearch.PADDING];
        int length;
        try (Utf8Input input = Utf8Input.of(file)) {
            length = input.fill(data, 0, FlatFileLimits.MAX_HEAD_BYTES);
        }
        truncated = length == FlatFileLimits.MAX_HEAD_BYTES;
        rowDelimiter = delimiterOf(settings, data, length);
        end = truncated
                ? rowDelimiter.afterLast(data, length - 1)
                : ChunkSplitter.endLastLine(data, length, rowDelimiter);
        int mark = bomLength(data);
        Matcher stated = SEPARATOR_LINE.matcher(new String(data, mark, MAX_SEPARATOR_LINE_BYTES, UTF_8));
        boolean found = stated.lookingAt();
        statedSeparator = found ? stated.group(2) : "";
        int at = mark;
        int line = 1;
        for (; line <= Math.max(settings.linesToSkip(), found ? 1 : 0) && at < end; line++) {
            at = rowDelimiter.after(data, rowDelimiter.find(data, at), end);
        }
        if (truncated && line <= settings.linesToSkip()) {
            throw new MillraceException("The lines to skip exceed the limit of " + (FlatFileLimits.MAX_HEAD_BYTES >> 20)
                    + " MiB in " + file.name() + ". Lower \"skipLines\".");
        }
        start = at;
        firstLine = line;
    }

    /** Returns the length of the byte-order mark with which UTF-8 starts, or 0. */
    public static int bomLength(byte[] data) {
        return Arrays.equals(data, 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
    }

    /** A file that lacks the stated delimiter has had its line ends converted, and would be read as one row. */
    private static RowDelimiter delimiterOf(FlatFileConnection.Settings settings, byte[] data, int length) {
        RowDelimiter stated = settings.rowDelimiter();
        return settings.format() == FlatFileFormat.FIXED_WIDTH || stated.afterLast(data, length - 1) == 0
                ? RowDelimiter.ANY
                : stated;
    }

    RowDelimiter rowDelimiter() {
        return rowDelimiter;
    }

    int start() {
        return start;
    }

    int firstLine() {
        return firstLine;
    }

    /** Returns whether the file goes on past the head. */
    boolean isTruncated() {
        return truncated;
    }

    /** Returns the separator of a first line such as {@code sep=;}, or "". */
    String statedSeparator() {
        return statedSeparator;
    }

    /** Returns about the first thousand characters. */
    String opening() {
        return new String(data, start, Math.max(0, Math.min(end - start, 1024)), UTF_8);
    }

    /** Refuses bytes before a position that are not in the file's encoding. */
    void checkEncoding(int before, ParseErrors errors) {
        int malformed = Utf8Validator.firstMalformed(data, 0, before);
        if (malformed < before) {
            throw errors.failure(
                    errors.notInEncoding(1L + SwarSearch.countLines(data, 0, malformed), BadRecordException.WHOLE_ROW));
        }
    }

    /** Reads the first records. A malformed one, such as a title with a stray quote, takes up one line. */
    List<SampleRow> rows(CsvDialect dialect) {
        List<SampleRow> rows = new ArrayList<>();
        CsvTokenizer tokenizer = new CsvTokenizer(dialect.withTrim(true));
        long[] spans = new long[FlatFileLimits.MAX_COLUMNS + 1];
        byte[] copy = Arrays.copyOf(data, end + SwarSearch.PADDING);
        tokenizer.reset(copy, start, end, firstLine);
        long cellCount = 0;
        while (tokenizer.hasNext() && rows.size() < maxRows) {
            int from = tokenizer.position();
            long line = tokenizer.line();
            List<String> cells = new ArrayList<>();
            QuoteException fault = null;
            try {
                int count = Math.min(tokenizer.next(spans, 0, spans.length), spans.length);
                cellCount += count;
                if (cellCount > FREE_CELLS) {
                    LargeAllocations.beforeBuffers(cellCount * BYTES_PER_CELL);
                }
                for (int i = 0; i < count; i++) {
                    cells.add(FieldText.of(copy, spans[i]).strip());
                }
            } catch (QuoteException e) {
                fault = e;
                System.arraycopy(data, from, copy, from, end - from);
                tokenizer.reset(copy, rowDelimiter.after(data, rowDelimiter.find(data, from), end), end, line + 1);
            }
            rows.add(new SampleRow(cells, line, from, tokenizer.position(), tokenizer.line(), fault));
        }
        return rows;
    }

    /** Returns a row without its line end, as UTF-8. */
    byte[] bytesOf(SampleRow row) {
        int stop = row.end();
        while (stop > row.start() && SwarSearch.isLineEnd(data[stop - 1])) {
            stop--;
        }
        return Arrays.copyOfRange(data, row.start(), stop);
    }

    /** Returns whether a row has separators, and a space after each of them. */
    boolean isPadded(SampleRow row, CsvDialect dialect) {
        int separators = 0;
        int padded = 0;
        for (int at = row.start(); at < row.end(); at++) {
            if (dialect.isSeparatorAt(data, at)) {
                separators++;
                padded += data[at + dialect.separatorLength()] == ' ' ? 1 : 0;
            }
        }
        return row.width() > 1 && padded == separators;
    }
}

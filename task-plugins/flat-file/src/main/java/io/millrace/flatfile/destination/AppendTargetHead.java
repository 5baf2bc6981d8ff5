package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.flatfile.detect.FileHead;
import io.millrace.flatfile.parse.Utf8Input;
import io.millrace.flatfile.scan.CsvDialect;
import io.millrace.flatfile.scan.CsvTokenizer;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.scan.QuoteException;
import io.millrace.flatfile.scan.SwarSearch;
import io.millrace.flatfile.scan.Utf8Validator;
import io.millrace.flatfile.settings.FlatFileFormat;
import io.millrace.toolkit.table.ColumnNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads the first lines of a file that is being appended to, and splits them with the destination's layout so that the
 * headers can be compared.
 */
final class AppendTargetHead {
    private final OutputLayout layout;
    private final byte[] data;
    private final int length;
    private final boolean truncated;

    /**
     * A record that starts on some line.
     *
     * @param cells without case, padding and quotes; none if it is malformed
     * @param lineEnd empty if it has none
     */
    record Line(String text, List<String> cells, String lineEnd) {}

    AppendTargetHead(Path file, OutputLayout layout, int bytes) {
        this.layout = layout;
        this.data = new byte[bytes + SwarSearch.PADDING];
        try (Utf8Input input = new Utf8Input(file, layout.charset())) {
            this.length = input.fill(data, 0, bytes);
        }
        this.truncated = length == bytes;
    }

    /** Returns whether the file goes on past what was read. */
    boolean isTruncated() {
        return truncated;
    }

    /** Returns what was read, without a byte-order mark. */
    String text() {
        int start = FileHead.bomLength(data);
        return new String(data, start, length - start, UTF_8);
    }

    boolean isMalformed() {
        int end = length;
        while (truncated && end > 0 && data[end - 1] < 0) {
            end--;
        }
        return Utf8Validator.firstMalformed(data, 0, end) < end;
    }

    /** Returns up to {@code count} lines, leaving out a last line that may be incomplete. */
    List<Line> first(long count) {
        List<Line> lines = new ArrayList<>();
        int at = FileHead.bomLength(data);
        while (at < length && lines.size() < count) {
            int end = at;
            while (end < length && !SwarSearch.isLineEnd(data[end])) {
                end++;
            }
            if (truncated && end >= length - 1) {
                break;
            }
            Line line = parse(layout, data, at, Math.min(length, end + 2));
            if (line.cells().isEmpty()) {
                // A line break in quotes does not end the record.
                line = parse(layout, data, at, truncated ? length - 1 : length);
            }
            lines.add(line);
            at = SwarSearch.afterLineEnd(data, end, length);
        }
        return lines;
    }

    /** Reads the record at the start of a range. */
    static Line parse(OutputLayout layout, byte[] bytes, int start, int end) {
        int size = end - start;
        byte[] copy = new byte[size + SwarSearch.PADDING];
        System.arraycopy(bytes, start, copy, 0, size);
        copy[size] = '\n';
        boolean delimited = layout.format() == FlatFileFormat.DELIMITED;
        CsvTokenizer tokenizer = new CsvTokenizer(
                delimited ? CsvDialect.of(layout.separator(), "\"", true) : CsvDialect.of("", "", true));
        tokenizer.reset(copy, 0, size + 1, 1);
        long[] spans = new long[layout.columns().size() + 1];
        List<String> cells;
        int after;
        try {
            cells = Arrays.stream(spans, 0, Math.min(tokenizer.next(spans, 0, spans.length), spans.length))
                    .mapToObj(span -> ColumnNames.key(FieldText.of(copy, span)))
                    .toList();
            after = Math.min(tokenizer.position(), size);
        } catch (QuoteException e) {
            cells = List.of();
            after = 0;
            while (after < size && !SwarSearch.isLineEnd(bytes[start + after])) {
                after++;
            }
            after = after == size ? size : SwarSearch.afterLineEnd(bytes, start + after, end) - start;
        }
        String text = new String(bytes, start, after, UTF_8);
        String lineEnd = text.endsWith("\r\n") ? "\r\n" : text.endsWith("\n") ? "\n" : text.endsWith("\r") ? "\r" : "";
        return new Line(text.substring(0, text.length() - lineEnd.length()), cells, lineEnd);
    }
}

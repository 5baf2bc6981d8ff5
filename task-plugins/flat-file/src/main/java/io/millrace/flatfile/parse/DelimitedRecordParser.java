package io.millrace.flatfile.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Span;
import io.millrace.flatfile.scan.BadRecordException;
import io.millrace.flatfile.scan.ChunkBuffer;
import io.millrace.flatfile.scan.CsvTokenizer;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.scan.FlatFileLimits;
import io.millrace.flatfile.settings.FlatFileConnection;
import io.millrace.toolkit.table.HeaderRow;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The {@link RecordParser} for delimited files such as CSV. It tokenizes each record, and checks the number of its
 * fields.
 */
final class DelimitedRecordParser implements RecordParser {
    private final FileLayout layout;
    private final ParseErrors errors;
    private final boolean padShortRows;
    private final boolean restInLastColumn;
    private final CsvTokenizer tokenizer;
    private final int width;
    private final int room;

    /** The header's last name, used as a quick test for a repeated header. It is empty if there is no such test. */
    private final byte[] lastName;

    private byte[] data = {};

    DelimitedRecordParser(FileLayout layout, ParseErrors errors, FlatFileConnection.Settings settings) {
        this.layout = layout;
        this.errors = errors;
        this.padShortRows = settings.padShortRows();
        this.restInLastColumn = settings.restInLastColumn();
        this.tokenizer = new CsvTokenizer(layout.dialect());
        this.width = layout.columns().size();
        this.room = width + FlatFileLimits.MAX_COLUMNS;
        List<String> names = layout.header().cells();
        this.lastName = (width > 1 && names.size() >= width ? names.get(width - 1) : "").getBytes(UTF_8);
    }

    @Override
    public void reset(ChunkBuffer chunk) {
        data = chunk.data;
        tokenizer.reset(data, 0, chunk.length, chunk.firstLine);
    }

    @Override
    public int position() {
        return tokenizer.position();
    }

    @Override
    public long line() {
        return tokenizer.line();
    }

    @Override
    public RecordKind next(long[] spans, int offset) {
        long line = tokenizer.line();
        int count = tokenizer.next(spans, offset, room);
        boolean usual = count == width && count > 1 && !Span.isNull(spans[offset]);
        if (usual && endsAsHeader(spans[offset + width - 1]) && repeatsHeader(spans, offset)) {
            throw new BadRecordException(line, BadRecordException.WHOLE_ROW, HeaderRow.REPEATED);
        }
        return usual ? RecordKind.VALUES : unusual(spans, offset, count, line);
    }

    private boolean endsAsHeader(long last) {
        int start = Span.start(last);
        return Span.end(last) - start == lastName.length
                && lastName.length > 0
                && Arrays.equals(data, start, start + lastName.length, lastName, 0, lastName.length);
    }

    /** In concatenated files, a byte-order mark may precede the first name of a repeated header. */
    private boolean repeatsHeader(long[] spans, int offset) {
        List<String> names = layout.header().cells();
        return IntStream.range(0, width)
                .allMatch(field -> FieldText.of(data, spans[offset + field])
                        .replace("\uFEFF", "")
                        .strip()
                        .equals(names.get(field)));
    }

    /** Pads a short row if that is allowed, and refuses any other of the wrong width unless it is empty. */
    private RecordKind unusual(long[] spans, int offset, int count, long line) {
        int used = Math.min(count, room);
        while (used > 0 && Span.isNull(spans[offset + used - 1])) {
            used--;
        }
        boolean rightWidth = count >= width && count <= width + layout.spareFields() && used <= width;
        if ((used == 0 && count <= room) || (count == 1 && isBlank(spans[offset]))) {
            return rightWidth ? RecordKind.NULLS : RecordKind.BLANK_LINE;
        }
        if (count < width) {
            if (!padShortRows) {
                throw errors.shortRow(line, count, layout.dialect(), FieldText.of(data, spans[offset]));
            }
            Arrays.fill(spans, offset + count, offset + width, Span.NULL);
        } else if (restInLastColumn && count <= room && isUnquoted(spans, offset + width - 1, offset + count)) {
            int last = offset + width - 1;
            spans[last] = Span.plain(Span.start(spans[last]), Span.end(spans[offset + count - 1]));
        } else if (!rightWidth) {
            throw errors.longRow(
                    line, count, layout.dialect(), FieldText.of(data, spans[offset + Math.max(width, used - 1)]));
        }
        return RecordKind.VALUES;
    }

    /** Fields in quotes cannot be joined, since reading them has changed their bytes. */
    private static boolean isUnquoted(long[] spans, int from, int to) {
        return Arrays.stream(spans, from, to).noneMatch(Span::isQuoted);
    }

    private boolean isBlank(long span) {
        int at = Span.start(span);
        while (at < Span.end(span) && (data[at] == ' ' || data[at] == '\t')) {
            at++;
        }
        return at == Span.end(span) && !Span.isQuoted(span);
    }
}

package io.millrace.flatfile.parse;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Span;
import io.millrace.flatfile.scan.BadRecordException;
import io.millrace.flatfile.scan.ChunkBuffer;
import io.millrace.flatfile.scan.FieldText;
import io.millrace.flatfile.scan.RowDelimiter;
import io.millrace.flatfile.settings.FileColumn;
import io.millrace.flatfile.settings.FlatFileConnection;
import io.millrace.flatfile.settings.FlatFileFormat;
import io.millrace.flatfile.settings.WidthUnit;
import java.util.List;

/**
 * The {@link RecordParser} for fixed-width and ragged-right files. It cuts each line at the declared widths, and drops
 * the padding.
 */
final class FixedWidthRecordParser implements RecordParser {
    private final FlatFileInput file;
    private final FlatFileConnection.Settings settings;
    private final int lineBytes;
    private final RowDelimiter rowDelimiter;
    private final List<FileColumn> columns;
    private final boolean ragged;
    private byte[] data = {};
    private int position;
    private int end;
    private long line;

    FixedWidthRecordParser(FlatFileInput file, FileLayout layout) {
        this.file = file;
        this.settings = file.settings();
        this.lineBytes = layout.lineBytes();
        this.rowDelimiter = layout.dialect().rowDelimiter();
        this.columns = settings.columns();
        this.ragged = settings.format() == FlatFileFormat.RAGGED_RIGHT;
    }

    @Override
    public void reset(ChunkBuffer chunk) {
        data = chunk.data;
        position = 0;
        end = chunk.length;
        line = chunk.firstLine;
    }

    @Override
    public int position() {
        return position;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public RecordKind next(long[] spans, int offset) {
        int start = position;
        int stop = rowDelimiter.find(data, start);
        position = rowDelimiter.after(data, stop, end);
        line++;
        int at = start;
        int firstShort = -1;
        boolean isAscii = true;
        for (int field = 0; field < columns.size(); field++) {
            int from = at;
            if (ragged && field == columns.size() - 1) {
                at = stop;
            } else {
                int missing = columns.get(field).width();
                while (missing > 0 && at < stop) {
                    int next = afterCharacter(at);
                    missing -= settings.widthUnit() == WidthUnit.BYTES
                            ? WidthUnit.BYTES.of(data, at, next, file.charset())
                            : 1;
                    isAscii &= next == at + 1;
                    at = next;
                }
                if (missing < 0) {
                    throw new BadRecordException(
                            line - 1,
                            field,
                            "The column ends inside a character. Check each \"width\", and \"widthUnit\".");
                }
                firstShort = missing > 0 && firstShort < 0 ? field : firstShort;
            }
            boolean trimmed = settings.trim() || columns.get(field).type().kind() != DataType.Kind.TEXT;
            spans[offset + field] =
                    settings.keepPadding() && !trimmed ? Span.plain(from, at) : unpadded(from, at, trimmed);
        }
        if (!isAscii && lineBytes > 0) {
            refuseIfPaddedByBytes(start, stop);
        }
        if (Span.isNull(unpadded(start, stop, false))) {
            if (firstShort >= 0) {
                return RecordKind.BLANK_LINE;
            }
            // Spaces that fill the columns exactly are how a row of nulls is written. A lone ragged column has none.
            return at == stop && (!ragged || columns.size() > 1) ? RecordKind.VALUES : RecordKind.NULLS;
        }
        if (firstShort >= 0 && !settings.padShortRows()) {
            throw new BadRecordException(
                    line - 1,
                    firstShort,
                    "The row ends before this column does. Correct the row or the \"width\", or turn on"
                            + " \"padShortRows\" if the file leaves out the spaces at the end of a row.");
        }
        if (at < stop && !Span.isNull(unpadded(at, stop, false))) {
            throw new BadRecordException(
                    line - 1,
                    columns.size() - 1,
                    Wording.quote(FieldText.of(data, Span.plain(at, stop)))
                            + " follows the last column. Check each \"width\", or set \"format\" to \"ragged-right\""
                            + (settings.lineEnds() ? ", or turn off \"lineEnds\" if the rows have none." : "."));
        }
        return RecordKind.VALUES;
    }

    /** Fails the flow instead of rejecting the row, because every row with a multi-byte character would be rejected. */
    private void refuseIfPaddedByBytes(int start, int stop) {
        int characters = WidthUnit.CHARACTERS.of(data, start, stop, file.charset());
        if (characters < lineBytes && WidthUnit.BYTES.of(data, start, stop, file.charset()) == lineBytes) {
            throw new MillraceException(
                    file.place(line - 1) + " has " + lineBytes + " bytes, as the other lines do, but only "
                            + Wording.count(characters, "character")
                            + ". Set \"widthUnit\" to \"bytes\" if the widths count those,"
                            + " or else to \"characters\".");
        }
    }

    private int afterCharacter(int start) {
        int at = start + 1;
        while ((data[at] & 0xC0) == 0x80) {
            at++;
        }
        return at;
    }

    private long unpadded(int from, int to, boolean alsoInFront) {
        int start = from;
        int stop = to;
        while (stop > start && data[stop - 1] == ' ') {
            stop--;
        }
        while (alsoInFront && start < stop && data[start] == ' ') {
            start++;
        }
        return Span.plain(start, stop);
    }
}

package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.flow.RowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Writes rows as delimited UTF-8, with quotes only where a reader would go wrong without them. For one thread. */
final class RowFormatter {
    private static final byte QUOTE = '"';
    private static final long QUOTES = Words.repeat(QUOTE);
    private static final int MOST_BYTES = Integer.MAX_VALUE - 8;
    /** What a number, date or other value that is not text can hold, apart from letters and digits. */
    private static final String VALUE_MARKS = " +-.:";

    private final Dialect dialect;
    private final byte[] separator;
    private final long separators;
    private final byte[] lineEnd;
    private final boolean anyValueMayClash;
    private final int margin;
    private byte[] out = {};
    private int usualLength;
    private boolean header;

    RowFormatter(FlatFileDestination.Settings settings) {
        dialect = Dialect.of(settings.separator(), "\"", false);
        separator = dialect.separator().getBytes(UTF_8);
        separators = dialect.separatorWord();
        lineEnd = settings.lineEnd().text().getBytes(UTF_8);
        anyValueMayClash = Character.isLetterOrDigit(separator[0] & 0x7F) || VALUE_MARKS.indexOf(separator[0]) >= 0;
        margin = separator.length + Words.SLACK;
    }

    ByteBuffer header(List<String> names) {
        Column[] columns = new Column[names.size()];
        for (int i = 0; i < columns.length; i++) {
            ColumnBuilder name = new ColumnBuilder(DataType.TEXT);
            name.setText(0, names.get(i));
            columns[i] = name.build(1);
        }
        header = true;
        ByteBuffer piece = format(columns, 1, new byte[0]);
        header = false;
        return piece;
    }

    /** Returns the rows in the given array or, if that is too small, in a new one. */
    ByteBuffer format(Column[] columns, int rows, byte[] into) {
        out = into.length > 0 ? into : new byte[usualLength + usualLength / 8 + margin];
        int at = 0;
        for (int row = 0; row < rows; row++) {
            at = row(columns, row, at);
        }
        usualLength = Math.min(at, 1 << 20);
        return ByteBuffer.wrap(out, 0, at);
    }

    private int row(Column[] columns, int row, int from) {
        int at = from;
        reserve(at, (long) columns.length * separator.length, row);
        for (int i = 0; i < columns.length; i++) {
            if (i > 0) {
                at = append(separator, at);
            }
            Column column = columns[i];
            if (!column.isNull(row)) {
                reserve(at, TextFormatter.maxLength(column, row) + (long) (columns.length - i) * separator.length, row);
                int start = at;
                at = TextFormatter.format(column, row, out, at);
                if ((anyValueMayClash || at == start || column.type().kind() == Kind.TEXT)
                        && needsQuotes(start, at, i == 0)) {
                    at = quote(start, at, columns.length - i, row);
                }
            }
        }
        return append(lineEnd, at);
    }

    private int append(byte[] mark, int at) {
        out[at] = mark[0];
        for (int i = 1; i < mark.length; i++) {
            out[at + i] = mark[i];
        }
        return at + mark.length;
    }

    private boolean needsQuotes(int start, int end, boolean startsLine) {
        if (start == end || (startsLine && looksLikeNoRow(start, end)) || (header && out[start] == ' ')) {
            return true;
        }
        for (int at = start; at < end; at += Long.BYTES) {
            long word = Words.at(out, at);
            long marks = Words.matchOrLineEnd(word, separators) | Words.match(word, QUOTES);
            if (marks != 0) {
                int first = at + Words.first(marks);
                return first < end && (separator.length == 1 || clashes(first, end));
            }
        }
        return false;
    }

    /** Looks with the separator in place after the value, since the value may end with the start of it. */
    private boolean clashes(int from, int end) {
        append(separator, end);
        for (int at = from; at < end; at++) {
            if (out[at] == QUOTE || Words.isLineEnd(out[at]) || dialect.isSeparatorAt(out, at)) {
                return true;
            }
        }
        return false;
    }

    /** A reader skips a blank line, a byte-order mark and a line such as sep=; */
    private boolean looksLikeNoRow(int start, int end) {
        byte first = out[start];
        if (first == ' ' || first == '\t') {
            return new String(out, start, end - start, UTF_8).isBlank();
        }
        if (first == (byte) 0xEF) {
            return out[start + 1] == (byte) 0xBB && out[start + 2] == (byte) 0xBF;
        }
        return end - start >= 4 && out[start + 3] == '=' && new String(out, start, 3, UTF_8).equalsIgnoreCase("sep");
    }

    /** Puts the value just written in quotes where it lies, and returns its new end. */
    private int quote(int start, int end, int columnsLeft, int row) {
        int inner = 0;
        for (int at = start; at < end; at++) {
            inner += out[at] == QUOTE ? 1 : 0;
        }
        reserve(end, inner + 2 + (long) columnsLeft * separator.length, row);
        if (inner == 0) {
            System.arraycopy(out, start, out, start + 1, end - start);
        } else {
            for (int from = end - 1, to = end + inner; from >= start; from--) {
                out[to--] = out[from];
                if (out[from] == QUOTE) {
                    out[to--] = QUOTE;
                }
            }
        }
        out[start] = QUOTE;
        out[end + inner + 1] = QUOTE;
        return end + inner + 2;
    }

    private void reserve(int at, long bytes, int row) {
        long needed = at + bytes + margin;
        if (needed > out.length) {
            if (needed > MOST_BYTES) {
                throw new RowException(row, "The rows of one batch pass the limit of 2 GiB of text.");
            }
            out = Arrays.copyOf(out, (int) Math.min(MOST_BYTES, needed + needed / 2));
        }
    }
}

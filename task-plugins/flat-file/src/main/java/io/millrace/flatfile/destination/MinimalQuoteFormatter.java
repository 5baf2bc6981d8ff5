package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.RowSlots;
import io.millrace.api.data.TextFormatter;
import java.util.List;

/**
 * Formats rows as delimited UTF-8, with quotes only where a reader needs them. It fills a block of lines one column at
 * a time, so that each loop handles one type. Not thread-safe.
 */
final class MinimalQuoteFormatter implements LineFormatter {
    private final byte[] separator;
    private final byte[] lineEnd;
    private final FieldQuoter quoter;
    private final RowSlots slots = new RowSlots();
    private final int[] fieldStarts = new int[RowSlots.MAX_ROWS];

    /** The length of a line that has only separators. */
    private final int emptyLength;

    /** The line for a row of nulls. It has empty quotes, because a reader skips rows that consist only of separators. */
    private final byte[] lineOfNulls;

    MinimalQuoteFormatter(OutputLayout layout) {
        separator = layout.separator().getBytes(UTF_8);
        lineEnd = layout.lineEnd().getBytes(UTF_8);
        quoter = new FieldQuoter(separator);
        int last = layout.columns().size() - 1;
        emptyLength = last * separator.length + lineEnd.length;
        // A non-text column is preferred for the quotes, because there they read back as null.
        int marked = 0;
        for (int i = last; i >= 0; i--) {
            Kind kind = layout.columns().get(i).type().kind();
            marked = kind == Kind.TEXT || kind == Kind.BYTES ? marked : i;
        }
        lineOfNulls = (layout.separator().repeat(marked) + "\"\""
                        + layout.separator().repeat(last - marked) + layout.lineEnd())
                .getBytes(UTF_8);
    }

    @Override
    public LineBuffer header(List<String> names) {
        LineBuffer lines = new LineBuffer();
        format(LineFormatter.rowOf(names), 1, true, lines);
        return lines;
    }

    @Override
    public void format(Column[] columns, int rows, LineBuffer into) {
        format(columns, rows, false, into);
    }

    private void format(Column[] columns, int rows, boolean isHeader, LineBuffer into) {
        into.clear();
        for (int first = 0; first < rows; ) {
            // Each byte may be a quote, which is doubled, and bytes are written as two digits.
            int count = slots.layOut(columns, first, rows - first, 2, separator.length + lineEnd.length + 2);
            for (int i = 0; i < columns.length; i++) {
                addField(columns[i], first, count, i == 0, isHeader);
                slots.append(i == columns.length - 1 ? lineEnd : separator);
            }
            copyLines(count, into);
            first += count;
        }
        slots.trim();
    }

    private void addField(Column column, int first, int count, boolean startsLine, boolean isHeader) {
        byte[] bytes = slots.bytes();
        int[] ends = slots.ends();
        System.arraycopy(ends, 0, fieldStarts, 0, count);
        TextFormatter.formatAll(column, first, count, bytes, ends);
        if (!quoter.concerns(column.type().kind())) {
            return;
        }
        quoter.quoteClashes(column, first, count, bytes, fieldStarts, ends);
        // A space after each separator of the header would make a reader trim the whole file.
        if (isHeader && bytes[fieldStarts[0]] == ' ') {
            ends[0] = FieldQuoter.quote(bytes, fieldStarts[0], ends[0]);
        }
        if (startsLine) {
            FieldQuoter.quoteWhatLooksLikeNoRow(count, bytes, fieldStarts, ends);
        }
    }

    private void copyLines(int count, LineBuffer lines) {
        byte[] bytes = slots.bytes();
        int[] starts = slots.starts();
        int[] ends = slots.ends();
        lines.reserve(lines.length + slots.usedBytes() + 2L * count);
        int at = lines.length;
        for (int i = 0; i < count; i++) {
            int length = ends[i] - starts[i];
            if (length == emptyLength) {
                length = lineOfNulls.length;
                System.arraycopy(lineOfNulls, 0, lines.bytes, at, length);
            } else {
                System.arraycopy(bytes, starts[i], lines.bytes, at, length);
            }
            at += length;
            lines.endRow(at);
        }
        lines.length = at;
    }
}

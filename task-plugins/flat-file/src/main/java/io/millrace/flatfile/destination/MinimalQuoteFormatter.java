package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import java.util.List;

/**
 * Formats rows as delimited UTF-8, with quotes only where a reader needs them. It formats a block of rows one column at
 * a time, so that each loop handles one type, and then joins the cells into lines. Not thread-safe.
 */
final class MinimalQuoteFormatter implements LineFormatter {
    private static final int BLOCK_ROWS = 128;

    private final byte[] separator;
    private final byte[] lineEnd;
    private final CsvColumnBuffer[] cells;

    /**
     * The column that gets empty quotes in a row of nulls. A non-text column is preferred, because there they read back
     * as null.
     */
    private final int markedColumn;

    MinimalQuoteFormatter(OutputLayout layout) {
        separator = layout.separator().getBytes(UTF_8);
        lineEnd = layout.lineEnd().getBytes(UTF_8);
        cells = new CsvColumnBuffer[layout.columns().size()];
        int marked = 0;
        for (int i = cells.length - 1; i >= 0; i--) {
            DataType.Kind kind = layout.columns().get(i).type().kind();
            marked = kind == DataType.Kind.TEXT || kind == DataType.Kind.BYTES ? marked : i;
        }
        markedColumn = marked;
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new CsvColumnBuffer(separator, BLOCK_ROWS);
        }
    }

    @Override
    public LineBuffer header(List<String> names) {
        ColumnBuilder name = new ColumnBuilder(DataType.TEXT);
        for (int i = 0; i < cells.length; i++) {
            name.setText(0, names.get(i));
            cells[i].load(name.build(1), 0, 1);
            cells[i].quoteLeadingSpace();
        }
        LineBuffer lines = new LineBuffer();
        appendBlock(1, lines);
        return lines;
    }

    @Override
    public void format(Column[] columns, int rows, LineBuffer into) {
        into.clear();
        for (int first = 0; first < rows; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - first);
            for (int i = 0; i < cells.length; i++) {
                cells[i].load(columns[i], first, count);
            }
            appendBlock(count, into);
        }
    }

    private void appendBlock(int rows, LineBuffer lines) {
        cells[0].quoteWhatLooksLikeNoRow();
        markRowsOfNulls(rows);
        int at = lines.length;
        long needed = at + (long) rows * lineEnd.length;
        for (CsvColumnBuffer column : cells) {
            needed += column.maxBytes() + (long) rows * separator.length;
        }
        lines.reserve(needed);
        for (int row = 0; row < rows; row++) {
            at = line(row, lines.bytes, at);
            lines.endRow(at);
        }
        lines.length = at;
    }

    /** Adds empty quotes to each row of nulls, because a reader skips rows that consist only of separators. */
    private void markRowsOfNulls(int rows) {
        for (int row = 0; row < rows; row++) {
            int column = 0;
            while (column < cells.length && cells[column].isNull(row)) {
                column++;
            }
            if (column == cells.length) {
                cells[markedColumn].quote(row);
            }
        }
    }

    private int line(int row, byte[] into, int from) {
        int at = from;
        for (CsvColumnBuffer column : cells) {
            at = append(separator, into, column.write(row, into, at));
        }
        return append(lineEnd, into, at - separator.length);
    }

    private static int append(byte[] mark, byte[] into, int at) {
        if (mark.length == 1) {
            into[at] = mark[0];
        } else {
            System.arraycopy(mark, 0, into, at, mark.length);
        }
        return at + mark.length;
    }
}

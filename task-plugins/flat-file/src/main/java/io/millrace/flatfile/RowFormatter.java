package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as delimited UTF-8, with quotes only where a reader would go wrong without them. It formats a block of
 * rows a column at a time, which keeps each loop to one type, and then weaves the cells into lines. For one thread.
 */
final class RowFormatter {
    private static final int BLOCK_ROWS = 128;
    private static final int MOST_BYTES = Integer.MAX_VALUE - 8;

    private final byte[] separator;
    private final byte[] lineEnd;
    private final Cells[] cells;
    private int lastCapacity;

    RowFormatter(FlatFileDestination.Settings settings, int columns) {
        separator = Dialect.of(settings.separator(), "\"", false).separator().getBytes(UTF_8);
        lineEnd = settings.lineEnd().text().getBytes(UTF_8);
        cells = new Cells[columns];
        for (int i = 0; i < columns; i++) {
            cells[i] = new Cells(separator, BLOCK_ROWS);
        }
    }

    ByteBuffer header(List<String> names) {
        ColumnBuilder name = new ColumnBuilder(DataType.TEXT);
        for (int i = 0; i < cells.length; i++) {
            name.setText(0, names.get(i));
            cells[i].load(name.build(1), 0, 1);
            cells[i].quoteLeadingSpace();
        }
        return appendBlock(1, ByteBuffer.allocate(0)).flip();
    }

    /** Returns the rows in the spare buffer or, if there is none that is large enough, in a new one. */
    ByteBuffer format(Column[] columns, int rows, @Nullable ByteBuffer spare) {
        ByteBuffer piece = spare == null ? ByteBuffer.allocate(lastCapacity) : spare.clear();
        for (int first = 0; first < rows; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - first);
            for (int i = 0; i < cells.length; i++) {
                cells[i].load(columns[i], first, count);
            }
            piece = appendBlock(count, piece);
        }
        lastCapacity = piece.capacity();
        return piece.flip();
    }

    private ByteBuffer appendBlock(int rows, ByteBuffer piece) {
        cells[0].quoteWhatLooksLikeNoRow();
        int at = piece.position();
        long needed = at + (long) rows * lineEnd.length;
        for (Cells column : cells) {
            needed += column.mostBytes() + (long) rows * separator.length;
        }
        ByteBuffer roomy =
                needed + Words.SLACK <= piece.capacity() ? piece : ByteBuffer.wrap(grown(piece.array(), needed));
        for (int row = 0; row < rows; row++) {
            at = line(row, roomy.array(), at);
        }
        return roomy.position(at);
    }

    private int line(int row, byte[] into, int from) {
        int at = from;
        for (Cells column : cells) {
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

    /** Returns a copy with room for that many bytes, and some to spare. */
    static byte[] grown(byte[] bytes, long needed) {
        if (needed > MOST_BYTES - Words.SLACK) {
            throw new MillraceException("The rows of one batch pass the limit of 1 GiB of text. Shorten the values.");
        }
        return Arrays.copyOf(bytes, (int) Math.min(MOST_BYTES, needed + needed / 2 + Words.SLACK));
    }
}

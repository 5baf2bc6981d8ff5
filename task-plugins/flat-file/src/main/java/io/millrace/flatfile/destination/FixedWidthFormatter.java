package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Wording;
import io.millrace.api.data.Column;
import io.millrace.api.flow.RowException;
import io.millrace.flatfile.scan.SwarSearch;
import io.millrace.flatfile.settings.FileColumn;
import io.millrace.flatfile.settings.WidthUnit;
import java.util.Arrays;

/** Formats rows as fixed-width lines. It pads numbers with spaces on the left, and all other values on the right. */
final class FixedWidthFormatter implements LineFormatter {
    private final OutputLayout layout;
    private final boolean alignLeft;
    private final byte[] lineEnd;
    private final LineBuffer value = new LineBuffer();

    /** Whether a null is a bad row, since the only column has no padding to tell it from a blank line. */
    private final boolean refusesNull;

    FixedWidthFormatter(OutputLayout layout, FlatFileDestination.Settings settings) {
        this.alignLeft = settings.alignLeft();
        this.refusesNull = !layout.format().needsWidth(0, layout.columns().size()) && !settings.allowEmptyRows();
        this.layout = layout;
        this.lineEnd = layout.lineEnd().getBytes(UTF_8);
    }

    @Override
    public void format(Column[] columns, int rows, LineBuffer into) {
        into.clear();
        for (int row = 0; row < rows; row++) {
            if (refusesNull && columns[0].isNull(row)) {
                throw new RowException(
                        row,
                        layout.columns().get(0).name(),
                        "The row's only value is null, which gives a blank line that a reader skips. Filter such rows"
                                + " out, replace the null, or turn on \"allowEmptyRows\" to write them anyway.",
                        null);
            }
            for (int i = 0; i < columns.length; i++) {
                value.length = 0;
                value.append(columns[i], row);
                FileColumn column = layout.columns().get(i);
                int width = width(row, column);
                int spaces = layout.format().needsWidth(i, columns.length) ? column.width() - width : 0;
                if (spaces < 0) {
                    throw refusal(
                            row,
                            column,
                            "has " + Wording.count(width, layout.widthUnit() == WidthUnit.BYTES ? "byte" : "character")
                                    + " where the width is " + column.width()
                                    + ". Raise its \"width\", or shorten the value first.");
                }
                into.reserve((long) into.length + value.length + spaces + lineEnd.length);
                int end = into.length + value.length + spaces;
                Arrays.fill(into.bytes, into.length, end, (byte) ' ');
                System.arraycopy(
                        value.bytes,
                        0,
                        into.bytes,
                        into.length + (column.isNumber() && !alignLeft ? spaces : 0),
                        value.length);
                into.length = end;
            }
            System.arraycopy(lineEnd, 0, into.bytes, into.length, lineEnd.length);
            into.length += lineEnd.length;
            into.endRow(into.length);
        }
    }

    private int width(int row, FileColumn column) {
        for (int at = 0; at < value.length; at++) {
            if (SwarSearch.isLineEnd(value.bytes[at])) {
                throw refusal(
                        row, column, "holds a line break, which only a delimited file can keep. Replace it first.");
            }
        }
        return layout.widthUnit().of(value.bytes, 0, value.length, layout.charset());
    }

    private RowException refusal(int row, FileColumn column, String reason) {
        return new RowException(
                row,
                column.name(),
                "In column " + Wording.quote(column.name()) + ", " + Wording.quote(value.text()) + " " + reason,
                null);
    }
}

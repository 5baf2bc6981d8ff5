package io.millrace.flatfile.destination;

import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import java.util.List;

/** Formats rows as the lines of a flat file, in UTF-8. Not thread-safe. */
interface LineFormatter {
    default LineBuffer header(List<String> names) {
        LineBuffer lines = new LineBuffer();
        format(rowOf(names), 1, lines);
        return lines;
    }

    static Column[] rowOf(List<String> texts) {
        Column[] columns = new Column[texts.size()];
        for (int i = 0; i < columns.length; i++) {
            ColumnBuilder text = new ColumnBuilder(DataType.TEXT);
            text.setText(0, texts.get(i));
            columns[i] = text.build(1);
        }
        return columns;
    }

    /**
     * Replaces the buffer's content with the formatted rows.
     *
     * @throws RowException for the first row that the format cannot hold
     */
    void format(Column[] columns, int rows, LineBuffer into);
}

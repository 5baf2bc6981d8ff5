package io.millrace.flatfile;

import io.millrace.api.data.Column;
import java.util.List;

/** Writes rows as lines of UTF-8. For one thread. */
interface LineFormatter {
    Piece header(List<String> names);

    /**
     * Puts the rows in the place of what the piece held.
     *
     * @throws RowException for the first row that the format cannot hold
     */
    void format(Column[] columns, int rows, Piece into);
}

package io.millrace.flatfile;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.TextFormatter;
import io.millrace.api.flow.SplitReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The first rows of a file, as a run would read them.
 *
 * @param rows the values as text, and "" for a null
 * @param note the reader's error, if {@code failed}, or else what the user should know
 */
record Preview(List<String> names, List<List<String>> rows, String note, boolean failed) {
    static final int MOST_ROWS = 100;
    private static final int CHUNK_BYTES = 1 << 15;
    private static final int LONGEST_CELL = 200;

    static Preview failure(String message) {
        return new Preview(List.of(), List.of(), message, true);
    }

    static Preview of(FlatFileSource.Settings settings) {
        List<String> names = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        try {
            Layout layout = LayoutFinder.find(settings);
            layout.columns().forEach(column -> names.add(column.name()));
            String separator = layout.dialect().separator();
            notes.add(separator.isEmpty() ? "One value a line." : "Separated by " + Wording.quote(separator) + ".");
            notes.addAll(layout.warnings());
            try (FlatFileReader reader =
                    new FlatFileReader(settings.withColumns(layout.columns()), layout, CHUNK_BYTES, notes::add)) {
                read(reader.newWorker(), rows);
            }
        } catch (MillraceException e) {
            return new Preview(names, rows, e.getMessage(), true);
        } catch (IOException e) {
            return failure(
                    MillraceException.cannot("read", settings.path().path(), e).getMessage());
        }
        return new Preview(names, rows, String.join(" ", notes), false);
    }

    private static void read(SplitReader.ChunkWorker worker, List<List<String>> rows) throws IOException {
        while (rows.size() < MOST_ROWS && worker.takeChunk()) {
            worker.emitChunk((output, batch) -> {
                for (int row = 0; row < batch.size() && rows.size() < MOST_ROWS; row++) {
                    rows.add(cells(batch, row));
                }
            });
        }
    }

    private static List<String> cells(Batch batch, int row) {
        List<String> cells = new ArrayList<>();
        for (Column column : batch.columns()) {
            Object value = column.getObject(row);
            String text = value == null ? "" : TextFormatter.format(value).replaceAll("\\R", " ¶ ");
            cells.add(text.length() > LONGEST_CELL ? text.substring(0, LONGEST_CELL) + "…" : text);
        }
        return cells;
    }
}

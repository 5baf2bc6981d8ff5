package io.millrace.web.record;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.flow.FilePreview;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of some documents, for a preview.
 *
 * @param options with the record path and the columns filled in
 * @param rows each cell as the document spells it
 * @param fault what is wrong with the first bad value among them, or ""
 */
public record Sample(RecordOptions options, List<List<@Nullable String>> rows, List<String> notes, String fault) {
    private static final int RECORDS_SURVEYED = 100_000;

    public static Sample take(RecordOptions given, List<Document> documents, int mostRows) {
        RecordLayout layout = RecordLayout.find(given, documents, RECORDS_SURVEYED);
        RecordOptions options = layout.options();
        ColumnTree tree = new ColumnTree(options.columns());
        Expansion expansion = new Expansion(options.expand());
        List<ValueReader> readers =
                options.columns().stream().map(ValueReader::new).toList();
        List<List<@Nullable String>> rows = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        Consumer<Node> addRow = row -> {
            if (rows.size() == mostRows) {
                return;
            }
            ColumnTree.Cells cells = tree.pick(row);
            rows.add(Arrays.asList(cells.texts));
            for (int column = 0; column < readers.size() && faults.isEmpty(); column++) {
                String fault = readers.get(column).read(cells, column, 0);
                if (fault != null) {
                    String name = Wording.quote(options.columns().get(column).name());
                    faults.add("Row " + rows.size() + ", column " + name + ": " + fault);
                }
            }
        };
        RecordScan.run(options, documents, mostRows, record -> expansion.forEachRow(record, addRow), fault -> {
            throw new MillraceException(fault);
        });
        List<String> notes = new ArrayList<>(layout.doubts());
        notes.addAll(layout.assumptions());
        tree.unreadFields().filter(note -> options.reportOtherFields()).ifPresent(notes::add);
        return new Sample(options, rows, notes, faults.isEmpty() ? "" : faults.get(0));
    }

    public FilePreview asPreview() {
        return new FilePreview(
                options.columns().stream()
                        .map(column -> new FilePreview.Heading(column.name(), column.type(), column.format()))
                        .toList(),
                rows,
                fault.isEmpty()
                        ? notes
                        : Stream.concat(notes.stream(), Stream.of(fault)).toList(),
                Map.of("recordPath", options.recordPath(), "columns", options.columns()));
    }
}

package io.millrace.cli;

import io.millrace.api.flow.FilePreview;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays a preview out in lines, for a person or for a program. */
final class PreviewText {
    private static final int WIDEST_CELL = 40;

    private PreviewText() {}

    static List<String> json(FilePreview preview) {
        List<String> lines = new ArrayList<>();
        lines.add("{\"columns\": [");
        addItems(preview.columns().stream().map(PreviewText::column).toList(), lines);
        lines.add("], \"rows\": [");
        addItems(preview.rows().stream().map(PreviewText::row).toList(), lines);
        lines.add("]}");
        return lines;
    }

    static void addItems(List<Json> items, List<String> lines) {
        for (int i = 0; i < items.size(); i++) {
            lines.add("  " + JsonWriter.inline(items.get(i)) + (i < items.size() - 1 ? "," : ""));
        }
    }

    private static Json column(FilePreview.Heading column) {
        return Json.Members.EMPTY
                .with("name", new Json.Text(column.name()))
                .with("type", new Json.Text(column.type().toString()))
                .with("format", column.format().isEmpty() ? null : new Json.Text(column.format()));
    }

    private static Json row(List<@Nullable String> cells) {
        List<Json> items = new ArrayList<>();
        for (String cell : cells) {
            items.add(cell == null ? new Json.Null() : new Json.Text(cell));
        }
        return new Json.Array(items);
    }

    /** Returns the names, the types and the rows, in aligned columns. */
    static List<String> table(FilePreview preview) {
        List<List<String>> table = new ArrayList<>();
        table.add(preview.columns().stream().map(column -> shown(column.name())).toList());
        table.add(preview.columns().stream()
                .map(column -> (column.type() + " " + column.format()).strip())
                .toList());
        for (List<@Nullable String> row : preview.rows()) {
            table.add(row.stream().map(PreviewText::shown).toList());
        }
        return aligned(table, 2);
    }

    /** Pads cells into columns, with a rule under so many rows of headings. */
    static List<String> aligned(List<List<String>> rows, int headings) {
        List<List<String>> table = new ArrayList<>(rows);
        int[] widths = new int[table.get(0).size()];
        for (List<String> row : table) {
            Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length()));
        }
        table.add(headings, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return table.stream().map(row -> line(row, widths)).toList();
    }

    private static String line(List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            line.append(cells.get(i)).append(" ".repeat(widths[i] - cells.get(i).length() + 2));
        }
        return line.toString().stripTrailing();
    }

    static String shown(@Nullable String cell) {
        if (cell == null) {
            return "(null)";
        }
        String text = Terminal.printable(cell.replaceAll("\\R", "¶").replace('\t', '→'));
        return text.codePointCount(0, text.length()) > WIDEST_CELL
                ? text.substring(0, text.offsetByCodePoints(0, WIDEST_CELL - 1)) + "…"
                : text;
    }
}

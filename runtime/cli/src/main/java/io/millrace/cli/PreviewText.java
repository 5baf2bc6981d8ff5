package io.millrace.cli;

import io.millrace.api.flow.FilePreview;
import io.millrace.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays a preview out in lines, for a person or for a program. */
final class PreviewText {
    private PreviewText() {}

    static List<String> json(FilePreview preview) {
        List<String> lines = new ArrayList<>();
        lines.add("{\"columns\": [");
        Listing.addItems(preview.columns().stream().map(PreviewText::column).toList(), lines);
        lines.add("], \"rows\": [");
        Listing.addItems(preview.rows().stream().map(PreviewText::row).toList(), lines);
        lines.add("]}");
        return lines;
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
        table.add(preview.columns().stream()
                .map(column -> Listing.shown(column.name()))
                .toList());
        table.add(preview.columns().stream()
                .map(column -> (column.type() + " " + column.format()).strip())
                .toList());
        for (List<@Nullable String> row : preview.rows()) {
            table.add(row.stream().map(Listing::shown).toList());
        }
        return Listing.aligned(table, 2);
    }
}

package io.millrace.core.checkpoint;

import static io.millrace.core.checkpoint.Lists.list;
import static io.millrace.core.checkpoint.Lists.number;
import static io.millrace.core.checkpoint.Lists.text;
import static io.millrace.core.checkpoint.Lists.truth;

import io.millrace.api.FileSet;
import io.millrace.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The entries about files as JSON. */
record FileEntryFormat(StoredValues values) {
    Json write(Entry.OfFiles entry) {
        if (entry instanceof Entry.Read read) {
            return list(text("read"), values.write(read.file()), text(read.digest()), text(read.task()));
        }
        if (entry instanceof Entry.Scanned scanned) {
            return list(
                    text("scanned"),
                    values.write(scanned.files().path()),
                    values.write(scanned.files().pattern()),
                    new Json.Bool(scanned.files().subfolders()),
                    Lists.toJson(scanned.names(), values::write),
                    text(scanned.task()));
        }
        if (entry instanceof Entry.Wrote wrote) {
            return list(text("wrote"), values.write(wrote.file()), Json.Numeric.of(wrote.timeMillis()));
        }
        if (entry instanceof Entry.Removed removed) {
            return list(
                    text("removed"),
                    values.write(removed.file()),
                    new Json.Bool(removed.afterFailure()),
                    text(removed.reader()));
        }
        if (entry instanceof Entry.Returned returned) {
            return list(text("returned"), values.write(returned.file()));
        }
        Entry.Unseen unseen = (Entry.Unseen) entry;
        return list(text("unseen"), Json.Numeric.of(unseen.fromMillis()), Json.Numeric.of(unseen.toMillis()));
    }

    Entry read(List<Json> field) {
        return switch (field.get(0).asText()) {
            case "read" ->
                new Entry.Read(
                        values.text(field.get(1)),
                        field.get(2).asText(),
                        field.get(3).asText());
            case "scanned" ->
                new Entry.Scanned(
                        new FileSet(Path.of(values.text(field.get(1))), values.text(field.get(2)), truth(field.get(3))),
                        Set.copyOf(Lists.fromJson(field.get(4), values::text)),
                        field.get(5).asText());
            case "wrote" -> new Entry.Wrote(values.text(field.get(1)), number(field.get(2)));
            case "removed" ->
                new Entry.Removed(
                        values.text(field.get(1)),
                        truth(field.get(2)),
                        field.get(3).asText());
            case "returned" -> new Entry.Returned(values.text(field.get(1)));
            case "unseen" -> new Entry.Unseen(number(field.get(1)), number(field.get(2)));
            default -> throw new IllegalArgumentException(field.get(0).asText());
        };
    }
}

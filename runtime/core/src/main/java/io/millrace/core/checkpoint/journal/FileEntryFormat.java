package io.millrace.core.checkpoint.journal;

import static io.millrace.core.json.JsonFields.bool;
import static io.millrace.core.json.JsonFields.list;
import static io.millrace.core.json.JsonFields.number;
import static io.millrace.core.json.JsonFields.text;

import io.millrace.api.FileSet;
import io.millrace.core.checkpoint.state.JournalEntry;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonFields;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Converts the checkpoint journal's entries about files to and from JSON, for {@link EntryFormat}. */
record FileEntryFormat(ValueFormat values) {
    Json write(JournalEntry.FileEntry entry) {
        if (entry instanceof JournalEntry.FileRead read) {
            return list(text("read"), values.write(read.file()), text(read.digest()), text(read.task()));
        }
        if (entry instanceof JournalEntry.FolderScanned scanned) {
            return list(
                    text("scanned"),
                    values.write(scanned.files().path()),
                    values.write(scanned.files().pattern()),
                    new Json.Bool(scanned.files().subfolders()),
                    JsonFields.toJson(scanned.names(), values::write),
                    text(scanned.task()));
        }
        if (entry instanceof JournalEntry.FileWritten wrote) {
            return list(text("wrote"), values.write(wrote.file()), Json.Numeric.of(wrote.timeMillis()));
        }
        if (entry instanceof JournalEntry.FileRemoved removed) {
            return list(
                    text("removed"),
                    values.write(removed.file()),
                    new Json.Bool(removed.afterFailure()),
                    text(removed.reader()));
        }
        if (entry instanceof JournalEntry.FileReturned returned) {
            return list(text("returned"), values.write(returned.file()));
        }
        if (entry instanceof JournalEntry.Notes notes) {
            return list(
                    text("notes"),
                    JsonFields.toJson(
                            notes.byKey().entrySet(),
                            note -> list(values.write(note.getKey()), values.write(note.getValue()))));
        }
        JournalEntry.SideEffectPeriod unseen = (JournalEntry.SideEffectPeriod) entry;
        return list(text("unseen"), Json.Numeric.of(unseen.fromMillis()), Json.Numeric.of(unseen.toMillis()));
    }

    JournalEntry read(List<Json> field) {
        return switch (field.get(0).asText()) {
            case "read" ->
                new JournalEntry.FileRead(
                        values.text(field.get(1)),
                        field.get(2).asText(),
                        field.get(3).asText());
            case "scanned" ->
                new JournalEntry.FolderScanned(
                        new FileSet(Path.of(values.text(field.get(1))), values.text(field.get(2)), bool(field.get(3))),
                        Set.copyOf(JsonFields.fromJson(field.get(4), values::text)),
                        field.get(5).asText());
            case "wrote" -> new JournalEntry.FileWritten(values.text(field.get(1)), number(field.get(2)));
            case "removed" ->
                new JournalEntry.FileRemoved(
                        values.text(field.get(1)),
                        bool(field.get(2)),
                        field.get(3).asText());
            case "returned" -> new JournalEntry.FileReturned(values.text(field.get(1)));
            case "notes" ->
                new JournalEntry.Notes(
                        JsonFields.fromJson(field.get(1), note -> JsonFields.fromJson(note, values::text)).stream()
                                .collect(Collectors.toMap(note -> note.get(0), note -> note.get(1))));
            case "unseen" -> new JournalEntry.SideEffectPeriod(number(field.get(1)), number(field.get(2)));
            default -> throw new IllegalArgumentException(field.get(0).asText());
        };
    }
}

package io.millrace.core.checkpoint;

import static io.millrace.core.checkpoint.Lists.items;
import static io.millrace.core.checkpoint.Lists.list;
import static io.millrace.core.checkpoint.Lists.number;
import static io.millrace.core.checkpoint.Lists.text;
import static io.millrace.core.checkpoint.Lists.truth;

import io.millrace.api.task.Enumerator;
import io.millrace.core.json.Json;
import io.millrace.core.secret.SecretNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Entries as JSON: a list of the entry's kind and its fields. Reading throws for anything that was not written here. */
record EntryFormat(StoredValues values) {
    Json write(Entry entry) {
        if (entry instanceof Entry.Began began) {
            return list(text("began"), key(began.key()), write(began.changes()));
        }
        if (entry instanceof Entry.Finished done) {
            return list(
                    text("finished"),
                    key(done.key()),
                    write(done.changes()),
                    new Json.Bool(done.handlersDue()),
                    new Json.Bool(done.committed()),
                    new Json.Bool(done.failed()));
        }
        if (entry instanceof Entry.Listed listed) {
            return list(
                    text("listed"),
                    key(listed.key()),
                    Lists.toJson(listed.passes(), this::write),
                    values.write(listed.folder()));
        }
        if (entry instanceof Entry.Passes passes) {
            return list(
                    text("passes"),
                    key(passes.key()),
                    Json.Numeric.of(passes.first()),
                    Json.Numeric.of(passes.last()),
                    write(passes.changes()));
        }
        if (entry instanceof Entry.Forgotten forgotten) {
            return list(text("forgotten"), key(forgotten.key()));
        }
        if (entry instanceof Entry.Intended intended) {
            return write(intended);
        }
        if (entry instanceof Entry.Committed committed) {
            return list(
                    text("committed"),
                    key(committed.key()),
                    Json.Numeric.of(committed.count()),
                    new Json.Bool(committed.open()));
        }
        if (entry instanceof Entry.OfFiles ofFiles) {
            return new FileEntryFormat(values).write(ofFiles);
        }
        if (entry instanceof Entry.Worked worked) {
            return list(text("worked"), key(worked.key()), text(worked.task()), Json.Numeric.of(worked.endMillis()));
        }
        if (entry instanceof Entry.Output output) {
            return list(
                    text("output"),
                    key(output.key()),
                    Json.Numeric.of(output.scope()),
                    text(output.task()),
                    values.write(output.target()),
                    text(output.digest()),
                    Lists.toJson(output.marks(), mark -> text(mark.name())));
        }
        if (entry instanceof Entry.Cleared cleared) {
            return list(
                    text("cleared"),
                    key(cleared.key()),
                    values.write(cleared.target()),
                    new Json.Bool(cleared.afterFailure()));
        }
        if (entry instanceof Entry.Definitions definitions) {
            return list(
                    text("definitions"), text(definitions.file()), Lists.toJson(definitions.digests(), Json.Text::new));
        }
        Entry.Shape shape = (Entry.Shape) entry;
        return list(
                text("shape"), text(shape.place().file()), text(shape.place().task()), text(shape.digest()));
    }

    Entry read(Json json) {
        List<Json> field = items(json);
        return switch (field.get(0).asText()) {
            case "began" -> new Entry.Began(key(field.get(1)), changes(field.get(2)));
            // Format 1 lacks the last fields of the next two entries.
            case "finished" ->
                new Entry.Finished(
                        key(field.get(1)),
                        changes(field.get(2)),
                        truth(field.get(3)),
                        field.size() == 4 || truth(field.get(4)),
                        field.size() > 4 && truth(field.get(5)));
            case "listed" ->
                new Entry.Listed(
                        key(field.get(1)),
                        Lists.fromJson(field.get(2), this::pass),
                        field.size() == 3 ? "" : values.text(field.get(3)));
            case "intended" -> intended(field);
            case "committed" ->
                new Entry.Committed(key(field.get(1)), Math.toIntExact(number(field.get(2))), truth(field.get(3)));
            case "worked" -> new Entry.Worked(key(field.get(1)), field.get(2).asText(), number(field.get(3)));
            case "output" ->
                new Entry.Output(
                        key(field.get(1)),
                        Math.toIntExact(number(field.get(2))),
                        field.get(3).asText(),
                        values.text(field.get(4)),
                        field.get(5).asText(),
                        Set.copyOf(Lists.fromJson(field.get(6), mark -> Entry.Output.Mark.valueOf(mark.asText()))));
            case "cleared" -> new Entry.Cleared(key(field.get(1)), values.text(field.get(2)), truth(field.get(3)));
            case "definitions" ->
                new Entry.Definitions(field.get(1).asText(), Lists.mapFromJson(field.get(2), Json::asText));
            case "passes" ->
                new Entry.Passes(key(field.get(1)), number(field.get(2)), number(field.get(3)), changes(field.get(4)));
            case "forgotten" -> new Entry.Forgotten(key(field.get(1)));
            case "shape" ->
                new Entry.Shape(
                        new Entry.Place(field.get(1).asText(), field.get(2).asText()),
                        field.get(3).asText());
            default -> new FileEntryFormat(values).read(field);
        };
    }

    /** An intent is never left out: what cannot be stored is dropped from it, and it then needs the user's answer. */
    private Json write(Entry.Intended intended) {
        IntentFormat intents = new IntentFormat(values);
        Json state = intents.write(intended.state());
        Json changes;
        try {
            changes = write(intended.changes());
        } catch (SecretNames.Nameless e) {
            state = intents.writeWithoutResults(intended.state());
            changes = Json.Array.EMPTY;
        }
        Entry.Execution execution = intended.execution();
        return list(
                text("intended"),
                key(intended.key()),
                key(List.of(execution.task(), execution.inPass(), execution.passes())),
                state,
                changes,
                new Json.Array(writeAll(intended.inputs()).toList()));
    }

    private Entry intended(List<Json> field) {
        List<String> names = key(field.get(2));
        return new Entry.Intended(
                key(field.get(1)),
                new Entry.Execution(names.get(0), names.get(1), names.get(2)),
                new IntentFormat(values).read(field.get(3)),
                changes(field.get(4)),
                Lists.fromJson(field.get(5), this::read));
    }

    /** Leaves out the entries that hold a secret with no name. */
    Stream<Json> writeAll(List<Entry> entries) {
        return entries.stream().flatMap(entry -> {
            try {
                return Stream.of(write(entry));
            } catch (SecretNames.Nameless e) {
                return Stream.empty();
            }
        });
    }

    private Json write(Changes changes) {
        return Lists.toJson(
                changes.all().entrySet(),
                each -> list(
                        Json.Numeric.of(each.getKey().depth()),
                        text(each.getKey().name()),
                        values.write(each.getValue().value()),
                        new Json.Bool(each.getValue().added()),
                        Json.Numeric.of(each.getValue().order())));
    }

    private Changes changes(Json json) {
        Map<Changes.Slot, Change> all = new LinkedHashMap<>();
        for (List<Json> field : Lists.fromJson(json, Lists::items)) {
            all.put(
                    new Changes.Slot(
                            Math.toIntExact(number(field.get(0))), field.get(1).asText()),
                    new Change(values.read(field.get(2)), truth(field.get(3)), number(field.get(4))));
        }
        return new Changes(all);
    }

    private Json write(Enumerator.Pass pass) {
        return list(values.write(pass.label()), Lists.toJson(pass.variables(), values::write));
    }

    private Enumerator.Pass pass(Json json) {
        return new Enumerator.Pass(
                values.text(items(json).get(0)), Lists.mapFromJson(items(json).get(1), values::read));
    }

    private static Json key(List<String> key) {
        return Lists.toJson(key, Json.Text::new);
    }

    private static List<String> key(Json json) {
        return Lists.fromJson(json, Json::asText);
    }
}

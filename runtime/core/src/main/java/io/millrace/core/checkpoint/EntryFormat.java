package io.millrace.core.checkpoint;

import io.millrace.api.task.Enumerator;
import io.millrace.core.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Entries as JSON: a list of the entry's kind and its fields. Reading throws for anything that was not written here. */
record EntryFormat(StoredValues values) {
    Json write(Entry entry) {
        if (entry instanceof Entry.Began began) {
            return list(text("began"), key(began.key()), write(began.changes()));
        }
        if (entry instanceof Entry.Finished done) {
            return list(text("finished"), key(done.key()), write(done.changes()), new Json.Bool(done.handlersDue()));
        }
        if (entry instanceof Entry.Listed listed) {
            return list(text("listed"), key(listed.key()), Lists.toJson(listed.passes(), this::write));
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
        Entry.Shape shape = (Entry.Shape) entry;
        return list(
                text("shape"), text(shape.place().file()), text(shape.place().task()), text(shape.digest()));
    }

    Entry read(Json json) {
        List<Json> field = items(json);
        return switch (field.get(0).asText()) {
            case "began" -> new Entry.Began(key(field.get(1)), changes(field.get(2)));
            case "finished" -> new Entry.Finished(key(field.get(1)), changes(field.get(2)), truth(field.get(3)));
            case "listed" -> new Entry.Listed(key(field.get(1)), Lists.fromJson(field.get(2), this::pass));
            case "passes" ->
                new Entry.Passes(key(field.get(1)), number(field.get(2)), number(field.get(3)), changes(field.get(4)));
            case "forgotten" -> new Entry.Forgotten(key(field.get(1)));
            case "shape" ->
                new Entry.Shape(
                        new Entry.Place(field.get(1).asText(), field.get(2).asText()),
                        field.get(3).asText());
            default -> throw new IllegalArgumentException(field.get(0).asText());
        };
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
        for (List<Json> field : Lists.fromJson(json, EntryFormat::items)) {
            all.put(
                    new Changes.Slot(
                            Math.toIntExact(number(field.get(0))), field.get(1).asText()),
                    new Change(values.read(field.get(2)), truth(field.get(3)), number(field.get(4))));
        }
        return new Changes(all);
    }

    private Json write(Enumerator.Pass pass) {
        Map<String, Json> variables = new LinkedHashMap<>();
        pass.variables().forEach((name, value) -> variables.put(name, values.write(value)));
        return list(values.write(pass.label()), new Json.Members(variables));
    }

    private Enumerator.Pass pass(Json json) {
        Map<String, Object> variables = new LinkedHashMap<>();
        ((Json.Members) items(json).get(1)).values().forEach((name, value) -> variables.put(name, values.read(value)));
        return new Enumerator.Pass((String) values.read(items(json).get(0)), variables);
    }

    private static Json key(List<String> key) {
        return Lists.toJson(key, Json.Text::new);
    }

    private static List<String> key(Json json) {
        return Lists.fromJson(json, Json::asText);
    }

    private static Json list(Json... items) {
        return new Json.Array(List.of(items));
    }

    private static List<Json> items(Json json) {
        return ((Json.Array) json).items();
    }

    private static Json text(String text) {
        return new Json.Text(text);
    }

    private static long number(Json json) {
        return ((Json.Numeric) json).value().longValueExact();
    }

    private static boolean truth(Json json) {
        return ((Json.Bool) json).value();
    }
}

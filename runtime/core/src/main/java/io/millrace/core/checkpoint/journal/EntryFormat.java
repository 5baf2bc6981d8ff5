package io.millrace.core.checkpoint.journal;

import static io.millrace.core.json.JsonFields.bool;
import static io.millrace.core.json.JsonFields.items;
import static io.millrace.core.json.JsonFields.list;
import static io.millrace.core.json.JsonFields.number;
import static io.millrace.core.json.JsonFields.text;

import io.millrace.api.task.Enumerator;
import io.millrace.core.checkpoint.state.JournalEntry;
import io.millrace.core.checkpoint.state.VariableChange;
import io.millrace.core.checkpoint.state.VariableChanges;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonFields;
import io.millrace.core.json.JsonWriter;
import io.millrace.core.secret.SecretSubstitution;
import io.millrace.core.staging.StagedPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Converts checkpoint journal entries to and from JSON, each as an array of its kind and its fields. Reading throws on
 * any other input.
 */
public record EntryFormat(ValueFormat values) {
    /** Returns an entry's line of the journal, or throws {@link SecretSubstitution.UnnamedSecretException}. */
    public String lineOf(JournalEntry entry) {
        if (entry instanceof JournalEntry.StepFinished done) {
            return add(done.changes(), start("finished", done.key()))
                    .bool(done.handlersDue())
                    .bool(done.committed())
                    .bool(done.failed())
                    .build();
        }
        if (entry instanceof JournalEntry.PassesFinished passes) {
            JsonArrayBuilder line =
                    start("passes", passes.key()).number(passes.first()).number(passes.last());
            return add(passes.changes(), line).build();
        }
        if (entry instanceof JournalEntry.ScopeStarted began) {
            return add(began.changes(), start("began", began.key())).build();
        }
        return entry instanceof JournalEntry.CommitStarted intended
                ? lineOfIntent(intended)
                : JsonWriter.inline(write(entry));
    }

    private static JsonArrayBuilder start(String kind, List<String> key) {
        return new JsonArrayBuilder().text(kind).texts(key);
    }

    /** Converts an entry that holds no changes of variables. */
    private Json write(JournalEntry entry) {
        if (entry instanceof JournalEntry.LoopListed listed) {
            return list(
                    text("listed"),
                    key(listed.key()),
                    JsonFields.toJson(listed.passes(), this::write),
                    values.write(listed.folder()));
        }
        if (entry instanceof JournalEntry.StepReset forgotten) {
            return list(text("forgotten"), key(forgotten.key()));
        }
        if (entry instanceof JournalEntry.CommitAdvanced committed) {
            return list(
                    text("committed"),
                    key(committed.key()),
                    Json.Numeric.of(committed.count()),
                    new Json.Bool(committed.open()));
        }
        if (entry instanceof JournalEntry.FileEntry ofFiles) {
            return new FileEntryFormat(values).write(ofFiles);
        }
        if (entry instanceof JournalEntry.ContentStaged content) {
            return list(
                    text("staged"),
                    values.write(content.staged().path().toString()),
                    values.write(content.staged().target().toString()));
        }
        if (entry instanceof JournalEntry.FileWorkEnded worked) {
            return list(text("worked"), key(worked.key()), text(worked.task()), Json.Numeric.of(worked.endMillis()));
        }
        if (entry instanceof JournalEntry.OutputWritten output) {
            return list(
                    text("output"),
                    key(output.key()),
                    Json.Numeric.of(output.scope()),
                    text(output.task()),
                    values.write(output.target()),
                    text(output.digest()),
                    JsonFields.toJson(output.flags(), flag -> text(flag.name())));
        }
        if (entry instanceof JournalEntry.OutputCleared cleared) {
            return list(
                    text("cleared"),
                    key(cleared.key()),
                    values.write(cleared.target()),
                    new Json.Bool(cleared.afterFailure()));
        }
        if (entry instanceof JournalEntry.DefinitionDigests definitions) {
            return list(
                    text("definitions"),
                    text(definitions.file()),
                    JsonFields.toJson(definitions.digests(), Json.Text::new));
        }
        JournalEntry.StepDigest shape = (JournalEntry.StepDigest) entry;
        return list(
                text("shape"),
                text(shape.location().file()),
                text(shape.location().task()),
                text(shape.digest()));
    }

    public JournalEntry read(Json json) {
        List<Json> field = items(json);
        return switch (field.get(0).asText()) {
            case "began" -> new JournalEntry.ScopeStarted(key(field.get(1)), changes(field.get(2)));
            // Format 1 lacks the last fields of the next two entries.
            case "finished" ->
                new JournalEntry.StepFinished(
                        key(field.get(1)),
                        changes(field.get(2)),
                        bool(field.get(3)),
                        field.size() == 4 || bool(field.get(4)),
                        field.size() > 4 && bool(field.get(5)));
            case "listed" ->
                new JournalEntry.LoopListed(
                        key(field.get(1)),
                        JsonFields.fromJson(field.get(2), this::pass),
                        field.size() == 3 ? "" : values.text(field.get(3)));
            case "intended" -> intended(field);
            case "committed" ->
                new JournalEntry.CommitAdvanced(
                        key(field.get(1)), Math.toIntExact(number(field.get(2))), bool(field.get(3)));
            case "staged" ->
                new JournalEntry.ContentStaged(
                        new StagedPath(Path.of(values.text(field.get(1))), Path.of(values.text(field.get(2)))));
            case "worked" ->
                new JournalEntry.FileWorkEnded(key(field.get(1)), field.get(2).asText(), number(field.get(3)));
            case "output" ->
                new JournalEntry.OutputWritten(
                        key(field.get(1)),
                        Math.toIntExact(number(field.get(2))),
                        field.get(3).asText(),
                        values.text(field.get(4)),
                        field.get(5).asText(),
                        Set.copyOf(JsonFields.fromJson(
                                field.get(6), mark -> JournalEntry.OutputWritten.Flag.valueOf(mark.asText()))));
            case "cleared" ->
                new JournalEntry.OutputCleared(key(field.get(1)), values.text(field.get(2)), bool(field.get(3)));
            case "definitions" ->
                new JournalEntry.DefinitionDigests(
                        field.get(1).asText(), JsonFields.mapFromJson(field.get(2), Json::asText));
            case "passes" ->
                new JournalEntry.PassesFinished(
                        key(field.get(1)), number(field.get(2)), number(field.get(3)), changes(field.get(4)));
            case "forgotten" -> new JournalEntry.StepReset(key(field.get(1)));
            case "shape" ->
                new JournalEntry.StepDigest(
                        new JournalEntry.StepLocation(
                                field.get(1).asText(), field.get(2).asText()),
                        field.get(3).asText());
            default -> new FileEntryFormat(values).read(field);
        };
    }

    /** A commit intent is always written. Values that cannot be stored are dropped, and a resume then asks the user. */
    private String lineOfIntent(JournalEntry.CommitStarted intended) {
        IntentFormat intents = new IntentFormat(values);
        try {
            return lineOfIntent(intended, intents.write(intended.state()), intended.changes());
        } catch (SecretSubstitution.UnnamedSecretException e) {
            return lineOfIntent(intended, intents.writeWithoutResults(intended.state()), VariableChanges.NONE);
        }
    }

    private String lineOfIntent(JournalEntry.CommitStarted intended, Json state, VariableChanges changes) {
        JournalEntry.ExecutionName execution = intended.execution();
        JsonArrayBuilder line = start("intended", intended.key())
                .texts(List.of(execution.task(), execution.inPass(), execution.passes()))
                .json(state);
        add(changes, line).open();
        linesOf(intended.inputs()).forEach(line::raw);
        return line.close().build();
    }

    private JournalEntry intended(List<Json> field) {
        List<String> names = key(field.get(2));
        return new JournalEntry.CommitStarted(
                key(field.get(1)),
                new JournalEntry.ExecutionName(names.get(0), names.get(1), names.get(2)),
                new IntentFormat(values).read(field.get(3)),
                changes(field.get(4)),
                JsonFields.fromJson(field.get(5), this::read));
    }

    /** Omits the entries that hold an unnamed secret. */
    List<String> linesOf(List<JournalEntry> entries) {
        List<String> lines = new ArrayList<>();
        for (JournalEntry entry : entries) {
            try {
                lines.add(lineOf(entry));
            } catch (SecretSubstitution.UnnamedSecretException e) {
                // Its step runs again.
            }
        }
        return lines;
    }

    private JsonArrayBuilder add(VariableChanges changes, JsonArrayBuilder line) {
        line.open();
        for (int i = 0; i < changes.size(); i++) {
            VariableChanges.VariableKey variable = changes.get(i).variable();
            VariableChange change = changes.get(i).change();
            line.open().number(variable.depth()).text(variable.name());
            values.add(change.value(), line);
            line.bool(change.added()).number(change.order()).close();
        }
        return line.close();
    }

    private VariableChanges changes(Json json) {
        VariableChanges all = VariableChanges.NONE;
        for (List<Json> field : JsonFields.fromJson(json, JsonFields::items)) {
            all = all.then(VariableChanges.of(
                    new VariableChanges.VariableKey(
                            Math.toIntExact(number(field.get(0))), field.get(1).asText()),
                    new VariableChange(values.read(field.get(2)), bool(field.get(3)), number(field.get(4)))));
        }
        return all;
    }

    private Json write(Enumerator.Pass pass) {
        return list(values.write(pass.label()), JsonFields.toJson(pass.variables(), values::write));
    }

    private Enumerator.Pass pass(Json json) {
        return new Enumerator.Pass(
                values.text(items(json).get(0)),
                JsonFields.mapFromJson(items(json).get(1), values::read));
    }

    private static Json key(List<String> key) {
        return JsonFields.toJson(key, Json.Text::new);
    }

    private static List<String> key(Json json) {
        return JsonFields.fromJson(json, Json::asText);
    }
}

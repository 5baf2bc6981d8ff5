package io.millrace.core.checkpoint;

import static io.millrace.core.checkpoint.Lists.items;
import static io.millrace.core.checkpoint.Lists.list;
import static io.millrace.core.checkpoint.Lists.number;
import static io.millrace.core.checkpoint.Lists.text;
import static io.millrace.core.checkpoint.Lists.truth;

import io.millrace.core.commit.CommitPart;
import io.millrace.core.commit.CommitState;
import io.millrace.core.commit.Evidence;
import io.millrace.core.commit.Intent;
import io.millrace.core.json.Json;
import io.millrace.core.secret.SecretNames;
import io.millrace.core.staging.FileAction;
import io.millrace.core.staging.FileAppend;
import io.millrace.core.staging.FileMove;
import io.millrace.core.staging.FilePlan;
import io.millrace.core.staging.FileStamp;
import java.nio.file.Path;
import java.util.List;

/** The state of a commit as JSON. */
record IntentFormat(StoredValues values) {
    Json write(CommitState state) {
        try {
            return write(
                    state,
                    Lists.toJson(state.intent().results(), values::write),
                    state.intent().resultsLost());
        } catch (SecretNames.Nameless e) {
            return writeWithoutResults(state);
        }
    }

    Json writeWithoutResults(CommitState state) {
        return write(state, Json.Members.EMPTY, true);
    }

    private Json write(CommitState state, Json results, boolean resultsLost) {
        Intent intent = state.intent();
        return list(
                Lists.toJson(intent.parts(), this::write),
                Lists.toJson(intent.rows(), Json.Numeric::of),
                results,
                new Json.Bool(intent.finishesStep()),
                text(intent.fingerprint()),
                new Json.Bool(resultsLost),
                Json.Numeric.of(state.committed()),
                new Json.Bool(state.open()));
    }

    CommitState read(Json json) {
        List<Json> field = items(json);
        return new CommitState(
                new Intent(
                        Lists.fromJson(field.get(0), this::part),
                        Lists.mapFromJson(field.get(1), Lists::number),
                        Lists.mapFromJson(field.get(2), values::read),
                        truth(field.get(3)),
                        field.get(4).asText(),
                        truth(field.get(5))),
                Math.toIntExact(number(field.get(6))),
                truth(field.get(7)));
    }

    private Json write(CommitPart part) {
        Json evidence;
        try {
            evidence = write(part.evidence());
        } catch (SecretNames.Nameless e) {
            evidence = write(new Evidence.None());
        }
        return list(
                text(values.secrets().secrets().mask(part.description())),
                Lists.toJson(part.components(), Json.Text::new),
                new Json.Bool(part.repeatable()),
                evidence);
    }

    private CommitPart part(Json json) {
        List<Json> field = items(json);
        return new CommitPart(
                field.get(0).asText(),
                Lists.fromJson(field.get(1), Json::asText),
                truth(field.get(2)),
                evidence(items(field.get(3))));
    }

    private Json write(Evidence evidence) {
        if (evidence instanceof Evidence.OnDisk disk) {
            return list(text("files"), Lists.toJson(disk.plan().actions(), this::write));
        }
        if (evidence instanceof Evidence.InDatabase database) {
            return list(
                    text("database"),
                    values.write(database.packageFile()),
                    text(database.connection()),
                    text(database.identity()),
                    text(database.token()));
        }
        return list(text(evidence instanceof Evidence.SideEffect ? "side-effect" : "none"));
    }

    private Evidence evidence(List<Json> field) {
        return switch (field.get(0).asText()) {
            case "files" -> new Evidence.OnDisk(new FilePlan(Lists.fromJson(field.get(1), this::action)));
            case "database" ->
                new Evidence.InDatabase(
                        values.text(field.get(1)),
                        field.get(2).asText(),
                        field.get(3).asText(),
                        field.get(4).asText());
            case "side-effect" -> new Evidence.SideEffect();
            case "none" -> new Evidence.None();
            default -> throw new IllegalArgumentException(field.get(0).asText());
        };
    }

    private Json write(FileAction action) {
        if (action instanceof FileAppend append) {
            return list(
                    text("append"),
                    values.write(append.staged()),
                    values.write(append.target()),
                    Json.Numeric.of(append.offset()),
                    Json.Numeric.of(append.length()),
                    Json.Numeric.of(append.checksum()));
        }
        if (action instanceof FileMove move) {
            return list(
                    text("move"),
                    values.write(move.source()),
                    values.write(move.target()),
                    write(move.stamp()),
                    new Json.Bool(move.overwrite()));
        }
        return action instanceof FileAction.Delete delete
                ? list(text("delete"), values.write(delete.subject()), write(delete.stamp()))
                : list(text("create-folder"), values.write(action.subject()));
    }

    private FileAction action(Json json) {
        List<Json> field = items(json);
        Path first = path(field.get(1));
        return switch (field.get(0).asText()) {
            case "append" ->
                new FileAppend(
                        first, path(field.get(2)), number(field.get(3)), number(field.get(4)), number(field.get(5)));
            case "move" -> new FileMove(first, path(field.get(2)), stamp(field.get(3)), truth(field.get(4)));
            case "delete" -> new FileAction.Delete(first, stamp(field.get(2)));
            case "create-folder" -> new FileAction.CreateFolder(first);
            default -> throw new IllegalArgumentException(field.get(0).asText());
        };
    }

    private Path path(Json json) {
        return Path.of(values.text(json));
    }

    private static Json write(FileStamp stamp) {
        return list(Json.Numeric.of(stamp.size()), Json.Numeric.of(stamp.modified()));
    }

    private static FileStamp stamp(Json json) {
        return new FileStamp(number(items(json).get(0)), number(items(json).get(1)));
    }
}

package io.millrace.core.setting;

import io.millrace.api.Problems;
import io.millrace.api.Wording;
import io.millrace.api.data.ValueException;
import io.millrace.core.json.Json;
import io.millrace.core.secret.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Binds stored JSON to a plugin's settings record. An invalid value is reported and replaced by an empty one, so
 * binding always gives a record.
 */
public final class SettingsBinder {
    private final Path folder;
    private final Secrets secrets;
    private final Problems problems;
    private final List<BoundSettings.Reference> references = new ArrayList<>();

    private SettingsBinder(Path folder, Secrets secrets, Problems problems) {
        this.secrets = secrets;
        this.folder = folder;
        this.problems = problems;
    }

    /** Binds, taking paths as relative to a folder. */
    public static BoundSettings bind(
            SettingsSpec spec, Json.Members json, Path folder, Secrets secrets, Problems problems) {
        SettingsBinder binder = new SettingsBinder(folder, secrets, problems);
        Record value = binder.group(spec, json, "");
        return new BoundSettings(value, List.copyOf(binder.references));
    }

    private Record group(SettingsSpec spec, Json.Members json, String prefix) {
        boolean misspelt = false;
        for (String key : json.values().keySet()) {
            if (spec.find(key).isEmpty()) {
                problems.error(
                        prefix + key,
                        "Unknown setting " + Wording.quote(key) + "." + Wording.suggest(key, spec.keys()));
                misspelt = true;
            }
        }
        List<Object> values = new ArrayList<>();
        for (SettingSpec setting : spec.all()) {
            boolean applies = setting.appliesTo(json);
            Json value = applies ? setting.valueIn(json) : setting.defaultValue();
            // Beside a misspelt key, a missing one is most likely the same mistake.
            if (applies && !misspelt && isMissing(setting, setting.type(), value)) {
                problems.error(prefix + setting.key(), missingValueMessage(setting.type()));
            }
            values.add(value(setting, setting.type(), value, prefix + setting.key()));
        }
        return spec.create(values);
    }

    private static boolean isMissing(SettingSpec setting, SettingType type, Json value) {
        return setting.needsValue(type)
                && (value instanceof Json.Text text
                        ? text.value().isBlank()
                        : value instanceof Json.Array array && array.items().isEmpty());
    }

    private static String missingValueMessage(SettingType type) {
        if (!(type instanceof SettingType.Scalar scalar)) {
            return "Add at least one.";
        }
        return switch (scalar) {
            case INPUT_FILE, OUTPUT_FILE -> "Choose a file.";
            case COLUMN -> "Choose a column.";
            case LOCAL_PATH -> "Choose a file or folder.";
            case VARIABLE -> "Choose a variable.";
            case CONNECTION -> "Choose a connection.";
            case SECRET -> "Name a secret, as env:VARIABLE, file:PATH or keychain:NAME.";
            case ASSIGNMENT -> "Enter an assignment, as in @Count = @Count + 1.";
            case EXPRESSION -> "Enter an expression.";
            default -> "Enter a value.";
        };
    }

    private Object value(SettingSpec setting, SettingType type, Json json, String path) {
        try {
            if (type instanceof SettingType.ListOf list) {
                return list(setting, list.item(), SettingValues.expect(json, Json.Array.class, "a list in [ ]"), path);
            }
            if (type instanceof SettingType.Group group) {
                return group(
                        group.spec(), SettingValues.expect(json, Json.Members.class, "an object in { }"), path + "/");
            }
            Object value = SettingValues.toValue(type, json, folder, secrets);
            if (type.isReference() && !json.asText().isBlank()) {
                references.add(new BoundSettings.Reference(path, setting, value));
            }
            return value;
        } catch (ValueException e) {
            problems.error(path, e.getMessage());
            return new SettingsBinder(folder, secrets, new IgnoredProblems()).value(setting, type, type.blank(), path);
        }
    }

    private List<Object> list(SettingSpec setting, SettingType itemType, Json.Array array, String path) {
        List<Object> items = new ArrayList<>();
        for (Json item : array.items()) {
            String itemPath = path + "/" + items.size();
            if (itemType instanceof SettingType.Scalar && isMissing(setting, itemType, item)) {
                problems.error(itemPath, missingValueMessage(itemType));
            }
            items.add(value(setting, itemType, item, itemPath));
        }
        return List.copyOf(items);
    }

    private static final class IgnoredProblems implements Problems {
        @Override
        public void error(String setting, String message) {}

        @Override
        public void warning(String setting, String message) {}
    }
}

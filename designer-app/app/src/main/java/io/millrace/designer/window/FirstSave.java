package io.millrace.designer.window;

import io.millrace.api.data.ValueException;
import io.millrace.core.json.Json;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.Step;
import io.millrace.core.model.StepPath;
import io.millrace.core.model.StoredPaths;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.core.setting.SettingsSpec;
import io.millrace.core.store.PackageFile;
import java.nio.file.Path;
import java.util.Objects;

/** A package that gets its first file takes that file's name, and its paths keep meaning the files that the user chose. */
record FirstSave(PluginCatalog catalog, Path oldFolder, Path file) {
    PackageDefinition apply(PackageDefinition definition) {
        return definition.update(
                StepPath.PACKAGE,
                root -> rebase(root.name().equals("Untitled") ? root.withName(PackageFile.nameOf(file)) : root));
    }

    private Step rebase(Step step) {
        Json.Members settings = catalog.find(step.type())
                .map(type -> rebase(type.settings(), step.settings()))
                .orElse(step.settings());
        return step.withSettings(settings).mapChildren(this::rebase);
    }

    private Json.Members rebase(SettingsSpec spec, Json.Members settings) {
        Json.Members changed = settings;
        for (SettingSpec setting : spec.all()) {
            Json value = settings.get(setting.key());
            changed = value == null ? changed : changed.with(setting.key(), rebase(setting.type(), value));
        }
        return changed;
    }

    private Json rebase(SettingType type, Json value) {
        if (type instanceof SettingType.ListOf list && value instanceof Json.Array array) {
            return new Json.Array(array.items().stream()
                    .map(item -> rebase(list.item(), item))
                    .toList());
        }
        if (type instanceof SettingType.Group group && value instanceof Json.Members members) {
            return rebase(group.spec(), members);
        }
        boolean isFile = type == SettingType.Scalar.INPUT_FILE || type == SettingType.Scalar.OUTPUT_FILE;
        try {
            return isFile && value instanceof Json.Text text && !text.value().isBlank()
                    ? new Json.Text(StoredPaths.store(
                            StoredPaths.resolve(text.value(), oldFolder), Objects.requireNonNull(file.getParent())))
                    : value;
        } catch (ValueException notAPath) {
            return value;
        }
    }
}

package io.millrace.designer.help;

import io.millrace.core.plugin.PluginType;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.core.setting.SettingsSpec;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a plugin's declaration as Markdown. */
final class SettingsReference {
    private SettingsReference() {}

    static String heading(PluginType type) {
        return "# " + plain(type.name()) + "\n\n" + plain(type.description());
    }

    static String of(PluginType type) {
        String start = "## Settings\n\nIn a package file its type is `" + type.id() + "`.";
        if (type.settings().all().isEmpty()) {
            return start + " It has no settings.";
        }
        return start + "\n\n| Setting | Key | Holds | Default | Notes |\n|---|---|---|---|---|\n"
                + rows(type.settings(), "").collect(Collectors.joining("\n"));
    }

    private static Stream<String> rows(SettingsSpec settings, String prefix) {
        return settings.all().stream().flatMap(setting -> {
            String key = prefix + setting.key();
            String fallback = setting.declared().defaultValue();
            Stream<String> own =
                    Stream.of(Stream.of(setting.label(), key, holds(setting.type()), fallback, notes(setting))
                            .map(SettingsReference::plain)
                            .collect(Collectors.joining(" | ", "| ", " |")));
            return setting.type() instanceof SettingType.ListOf list && list.item() instanceof SettingType.Group group
                    ? Stream.concat(own, rows(group.spec(), key + "[]."))
                    : own;
        });
    }

    private static String holds(SettingType type) {
        if (type instanceof SettingType.ListOf list) {
            return "A list: " + holds(list.item()).toLowerCase(Locale.ROOT);
        }
        if (type instanceof SettingType.Choice choice) {
            return "One of " + String.join(", ", choice.keys());
        }
        if (type instanceof SettingType.Scalar scalar) {
            return switch (scalar) {
                case BOOLEAN -> "True or false";
                case INT, LONG -> "Whole number";
                default -> SettingType.Choice.label(scalar);
            };
        }
        return "Rows";
    }

    private static String notes(SettingSpec setting) {
        boolean required = setting.declared().required()
                || (setting.type().isReference() && !setting.declared().optional());
        SettingSpec.Condition condition = setting.onlyIf();
        return setting.description()
                + (required ? " Required." : "")
                + (condition == null
                        ? ""
                        : " Only while " + condition.setting().label() + " is "
                                + String.join(" or ", condition.values()) + ".");
    }

    /** Keeps a plugin's words from being read as Markdown. */
    private static String plain(String text) {
        return text.replaceAll("\\s+", " ").replaceAll("\\p{Punct}", "\\\\$0");
    }
}

package io.millrace.core.setting;

import java.util.List;

/**
 * A plugin's settings record, filled from JSON.
 *
 * @param references each file, column and expression in it that is set
 */
public record BoundSettings(Record value, List<Reference> references) {
    /** A value that refers to something, with the path of its setting, such as {@code outputs/0/when}. */
    public record Reference(String setting, SettingSpec spec, Object value) {}

    /** Returns the path of the setting that holds this very object, or "". */
    public String settingOf(Object value) {
        return references.stream()
                .filter(reference -> reference.value() == value)
                .map(Reference::setting)
                .findFirst()
                .orElse("");
    }
}

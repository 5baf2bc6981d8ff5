package io.millrace.core.setting;

import io.millrace.api.data.DataType;
import io.millrace.core.json.Json;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;

/** One declared setting; see {@link io.millrace.api.setting.Setting}. */
public record SettingSpec(
        String key,
        String label,
        String description,
        SettingType type,
        Json defaultValue,
        boolean required,
        List<DataType.Kind> columnTypes,
        Method accessor) {
    /** Returns the stored value, or else the default. */
    public Json valueIn(Json.Members settings) {
        Json value = settings.get(key);
        return value == null ? defaultValue : value;
    }

    /** Returns whether a column of that type may be chosen. */
    public boolean accepts(DataType columnType) {
        return columnTypes.isEmpty() || columnTypes.contains(columnType.kind());
    }

    /** Returns the type that a property expression must give, if the setting can have one. */
    public Optional<DataType> expressionType() {
        if (!(type instanceof SettingType.Scalar scalar)) {
            return type instanceof SettingType.Choice ? Optional.of(DataType.TEXT) : Optional.empty();
        }
        return Optional.of(
                switch (scalar) {
                    case BOOLEAN -> DataType.BOOLEAN;
                    case INT -> DataType.INT;
                    case LONG -> DataType.LONG;
                    default -> DataType.TEXT;
                });
    }
}

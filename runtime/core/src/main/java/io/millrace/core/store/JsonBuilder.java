package io.millrace.core.store;

import io.millrace.core.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a JSON object for a package file, omitting empty and default values. */
final class JsonBuilder {
    private final Map<String, Json> values = new LinkedHashMap<>();

    JsonBuilder put(String key, @Nullable Json value) {
        if (value != null) {
            values.put(key, value);
        }
        return this;
    }

    JsonBuilder putUnlessEmpty(String key, Json value) {
        boolean empty =
                (value instanceof Json.Members members && members.values().isEmpty())
                        || (value instanceof Json.Array array && array.items().isEmpty());
        return empty ? this : put(key, value);
    }

    JsonBuilder putUnlessEmpty(String key, String text) {
        return text.isEmpty() ? this : put(key, new Json.Text(text));
    }

    JsonBuilder putIfTrue(String key, boolean flag) {
        return flag ? put(key, new Json.Bool(true)) : this;
    }

    JsonBuilder putText(String key, String text) {
        return put(key, new Json.Text(text));
    }

    Json.Members build() {
        return new Json.Members(values);
    }
}

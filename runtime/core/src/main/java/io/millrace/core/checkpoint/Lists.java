package io.millrace.core.checkpoint;

import io.millrace.core.json.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists to and from JSON. */
final class Lists {
    private Lists() {}

    static <T extends @Nullable Object> Json toJson(Collection<T> items, Function<T, Json> each) {
        List<Json> list = new ArrayList<>(items.size());
        for (T item : items) {
            list.add(each.apply(item));
        }
        return new Json.Array(list);
    }

    static <T> List<T> fromJson(Json array, Function<Json, T> each) {
        return ((Json.Array) array).items().stream().map(each).toList();
    }
}

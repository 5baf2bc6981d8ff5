package io.millrace.core.json;

import io.millrace.api.Wording;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable JSON value. Jackson's own tree is mutable, whereas this one can be shared by models and undo steps. */
public sealed interface Json {
    /** Returns a string's content, or the literal of any other scalar. */
    default String asText() {
        return this instanceof Text text ? text.value() : JsonWriter.inline(this);
    }

    /** Describes the kind of value, for messages. */
    default String kind() {
        if (this instanceof Members) {
            return "an object in { }";
        }
        if (this instanceof Array) {
            return "a list in [ ]";
        }
        return this instanceof Text ? "the text " + Wording.quote(asText()) : asText();
    }

    record Text(String value) implements Json {
        // A record's generated methods are linked on first use, which would delay every start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Text text && value.equals(text.value);
        }

        @Override
        public int hashCode() {
            return value.hashCode();
        }
    }

    record Numeric(BigDecimal value) implements Json {
        public static Numeric of(long value) {
            return new Numeric(BigDecimal.valueOf(value));
        }
    }

    record Bool(boolean value) implements Json {}

    record Null() implements Json {}

    record Array(List<Json> items) implements Json {
        public static final Array EMPTY = new Array(List.of());

        public Array {
            items = List.copyOf(items);
        }
    }

    /** An object, with its keys in order. */
    record Members(Map<String, Json> values) implements Json {
        public static final Members EMPTY = new Members(Map.of());

        public Members {
            values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
        }

        /** Returns a key's value, taking JSON's null as none. */
        public @Nullable Json get(String key) {
            Json value = values.get(key);
            return value instanceof Null ? null : value;
        }

        /** Sets a key or, given null, removes it. */
        public Members with(String key, @Nullable Json value) {
            Map<String, Json> changed = new LinkedHashMap<>(values);
            if (value == null) {
                changed.remove(key);
            } else {
                changed.put(key, value);
            }
            return new Members(changed);
        }
    }
}

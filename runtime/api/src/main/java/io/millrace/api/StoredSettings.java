package io.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * A step's settings as its package stores them, while they are being upgraded. Millrace implements it.
 *
 * <p>Values are those of JSON: a {@code String}, a {@code BigDecimal}, a {@code Boolean}, or a {@code List} or {@code Map} of
 * values.
 */
public interface StoredSettings {
    /** Returns a copy of a setting's value; or null if it is not stored, as a default usually is not. */
    @Nullable
    Object get(String key);

    /** Stores a value, in which a number may be of any class; or, given null, removes it. A property expression stays. */
    void set(String key, @Nullable Object value);

    /** Moves a setting's value and its property expression, whichever it has, to another key. */
    void rename(String from, String to);
}

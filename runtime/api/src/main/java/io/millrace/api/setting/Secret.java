package io.millrace.api.setting;

/** A setting that names a secret, as {@code env:NAME}, {@code file:PATH} or {@code keychain:NAME}. A package never holds the secret itself. */
public interface Secret {
    /** Returns whether the user has named a secret. */
    boolean isSet();

    /**
     * Reads the secret, which from then on is masked in events; or throws a {@link io.millrace.api.MillraceException} that
     * says what is missing. Not for validation.
     */
    String reveal();
}

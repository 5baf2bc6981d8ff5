package io.millrace.toolkit.effect;

import java.util.regex.Pattern;

/**
 * A side effect that cannot be seen as it happens, so that a script is taken to have it if its source has certain code.
 *
 * @param action a clause such as "sent a request"
 */
public record UntrackedEffect(Pattern code, String action) {
    public UntrackedEffect(String code, String action) {
        this(Pattern.compile(code), action);
    }
}

package io.millrace.core.json;

import io.millrace.api.MillraceException;

/** Text that is not JSON. */
public final class JsonSyntaxException extends MillraceException {
    private final TextPosition position;

    JsonSyntaxException(String message, TextPosition position) {
        super(message);
        this.position = position;
    }

    public TextPosition position() {
        return position;
    }
}

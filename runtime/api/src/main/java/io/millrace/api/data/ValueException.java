package io.millrace.api.data;

import io.millrace.api.MillraceException;

/** A value that does not fit its type. The message names the value; whoever catches it adds the place. */
public final class ValueException extends MillraceException {
    /** Takes whole sentences. */
    public ValueException(String message) {
        super(message);
    }
}

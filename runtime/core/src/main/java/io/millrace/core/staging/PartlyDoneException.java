package io.millrace.core.staging;

import io.millrace.api.MillraceException;
import java.util.Objects;

/** Says that a list of file actions failed after some had been made. The disk shows which. */
public final class PartlyDoneException extends MillraceException {
    PartlyDoneException(RuntimeException cause) {
        super(Objects.requireNonNullElse(cause.getMessage(), "It was stopped."), cause);
    }
}

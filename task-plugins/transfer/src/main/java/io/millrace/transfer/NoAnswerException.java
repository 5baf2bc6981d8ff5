package io.millrace.transfer;

import io.millrace.api.MillraceException;
import java.io.IOException;

/** A command failed without the server refusing it, so it may have been carried out. */
final class NoAnswerException extends MillraceException {
    NoAnswerException(String message, IOException cause) {
        super(message, cause);
    }
}

package io.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * A failure after which the work may have been done, wholly or in part, as when a server does not answer a request that it has
 * received. No retry or resume runs the task again until the user has said what became of it. After any other exception, the work
 * counts as not done.
 */
public final class UnknownOutcomeException extends MillraceException {
    /** Takes whole sentences that say what went wrong. Millrace adds that the outcome is unknown, and the ways on. */
    public UnknownOutcomeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

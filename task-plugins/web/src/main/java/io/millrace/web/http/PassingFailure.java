package io.millrace.web.http;

import io.millrace.api.MillraceException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A failure that may be gone on another try. */
final class PassingFailure extends MillraceException {
    private final boolean sent;
    private final @Nullable Duration retryAfter;

    /** Takes whether the request may have reached the server, and how long that asked to be left alone. */
    PassingFailure(String message, boolean sent, @Nullable Duration retryAfter) {
        super(message);
        this.sent = sent;
        this.retryAfter = retryAfter;
    }

    boolean wasSent() {
        return sent;
    }

    @Nullable
    Duration retryAfter() {
        return retryAfter;
    }
}

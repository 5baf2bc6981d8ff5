package io.millrace.toolkit.effect;

import io.millrace.api.MillraceException;
import io.millrace.api.UnknownOutcomeException;
import io.millrace.api.Wording;
import io.millrace.api.connection.Mailer;
import java.sql.Connection;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records a script's side effects, such as the commits and mails that it performs through its connections, so that a
 * retry does not repeat them. Thread-safe.
 */
public final class SideEffectTracker {
    private final Consumer<String> begin;
    private final AtomicReference<@Nullable String> first = new AtomicReference<>();

    /**
     * Takes a callback to run before each side effect, such as
     * {@link io.millrace.api.flow.FlowContext#beginSideEffect}.
     */
    public SideEffectTracker(Consumer<String> begin) {
        this.begin = begin;
    }

    /**
     * Wraps a database or mail connection so that its side effects are tracked. Other connections are returned
     * unchanged.
     */
    public <C> C wrap(String name, Class<C> type, C opened) {
        Object watched = opened;
        if (opened instanceof Connection connection) {
            watched = new CommitTrackingConnection(connection, this, "changed the database " + Wording.quote(name))
                    .proxy();
        } else if (opened instanceof Mailer mailer) {
            watched = (Mailer) mail -> send(mailer, mail, "sent a mail through " + Wording.quote(name));
        }
        return type.isInstance(watched) ? type.cast(watched) : opened;
    }

    private void send(Mailer mailer, Mailer.Mail mail, String action) {
        before(action);
        try {
            mailer.send(mail);
        } catch (UnknownOutcomeException e) {
            possiblyDone(action);
            throw e;
        }
        done(action);
    }

    /** Announces a side effect that is about to happen or may have happened, such as "sent a mail". */
    public void before(String action) {
        begin.accept("the script " + action);
    }

    void done(String action) {
        first.compareAndSet(null, "The script had already " + action + ".");
    }

    /** Records a side effect whose outcome cannot be seen. */
    public void possiblyDone(String action) {
        first.compareAndSet(null, "The script may already have " + action + ".");
    }

    /** Records, before a script starts, a side effect that it may have at any time. */
    public void assume(String action) {
        before(action);
        possiblyDone(action);
    }

    /** Returns a sentence that describes the first side effect that happened, or may have. */
    public Optional<String> first() {
        return Optional.ofNullable(first.get());
    }

    /** Returns a task's failure unchanged, or as an unknown outcome if a side effect came before it. */
    public MillraceException explain(MillraceException failure) {
        String effect = first.get();
        if (effect == null || failure instanceof UnknownOutcomeException) {
            return failure;
        }
        String message = failure.getMessage();
        return new UnknownOutcomeException(message + (message.endsWith(".") ? " " : ". ") + effect, failure);
    }
}

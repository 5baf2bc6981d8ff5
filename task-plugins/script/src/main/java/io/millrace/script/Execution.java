package io.millrace.script;

import io.millrace.api.Cancellation;
import io.millrace.api.Events;
import io.millrace.api.Location;
import io.millrace.api.MillraceException;
import io.millrace.script.effect.SideEffects;
import java.util.concurrent.Callable;

/** What a script works with. It arrives by way of the thread, so that a script needs no constructor. */
public record Execution(
        Events events,
        Lender connections,
        Cancellation cancellation,
        Location location,
        ListedVariables variables,
        SideEffects effects) {
    private static final ThreadLocal<Execution> CURRENT = new ThreadLocal<>();

    /** Opens the connections that the script may use. */
    @FunctionalInterface
    public interface Lender {
        /** As {@link io.millrace.api.connection.Connections#open}. */
        <C> C open(String name, Class<C> type);
    }

    static Execution current() {
        Execution execution = CURRENT.get();
        if (execution == null) {
            throw new MillraceException("A Script can be created only on the thread of a running Script Task.");
        }
        return execution;
    }

    /** Runs work that creates a script. */
    public <R> R within(Callable<R> work) throws Exception {
        CURRENT.set(this);
        try {
            return work.call();
        } finally {
            CURRENT.remove();
        }
    }
}

package io.millrace.core.lending;

import io.millrace.api.Cancellation;
import io.millrace.core.variable.VariableLocks;
import java.util.List;

/**
 * A step that asks for connections.
 *
 * @param joins the transactions around it, outermost first
 * @param outlives those that have failed around the error handler it is in; they are rolled back before it gets a session
 * @param mayTryAgain whether it will be tried again if it fails, so that its work in a transaction must be undone by itself
 */
public record Borrower(
        VariableLocks.Holder step,
        Cancellation cancellation,
        List<Transaction> joins,
        List<Transaction> outlives,
        boolean mayTryAgain) {}

package io.millrace.core.locking;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A step that waits for a lock.
 *
 * @param holders those that have it; it is free once any of them has ended
 * @param description says who waits for what, and who holds it
 * @param abort ends the wait with a message; null for a wait that cannot be ended
 */
public record LockWait(
        LockHolder waiter,
        List<LockHolder> holders,
        String description,
        @Nullable Consumer<String> abort) {
    /** Returns whether the other wait keeps a holder from ending. */
    boolean dependsOn(LockWait other) {
        return holders.stream().anyMatch(other.waiter::runsWithin);
    }
}

package io.millrace.duckdb.parquet.read;

import io.millrace.api.data.LargeAllocations;
import io.millrace.api.flow.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Counts the memory of the pages that one reader holds. A page must be in memory whole, so the count is taken from the
 * flow's budget as far as that has room, and a file that needs over half of the heap is refused. Thread-safe.
 */
final class PageMemory {
    private static final long LIMIT = Runtime.getRuntime().maxMemory() / 2;
    private static final int COPIES = 3;
    private static final long MAX_ARRAY = 1 << 30;

    private final @Nullable Memory budget;
    private long held;
    private long reserved;

    /** A preview has no budget. */
    PageMemory(@Nullable Memory budget) {
        this.budget = budget;
    }

    /** Refuses an allocation that cannot fit. {@code what} names its content, as in "a page". */
    static void check(long bytes, String what) {
        if (bytes >= MAX_ARRAY) {
            throw new UnreadableException(
                    what + " takes 1 GB or more, which is over the limit. Have it written in smaller parts.");
        }
        if (bytes > LIMIT) {
            throw tooLarge(bytes, what);
        }
    }

    private static UnreadableException tooLarge(long bytes, String what) {
        return new UnreadableException(what + " needs at least " + (bytes >> 20) + " MB, which is over half of the"
                + " memory. Give the run more with --memory, or have the file written with smaller pages.");
    }

    /** Adds to the count, or with a negative number subtracts from it. */
    synchronized void add(long bytes) {
        held += bytes;
        if (held > LIMIT) {
            throw tooLarge(held, "holding one page of each column");
        }
        if (budget != null && held > reserved && budget.tryReserve(held - reserved)) {
            reserved = held;
        }
        // A page is in memory packed and unpacked, and its values are copied.
        LargeAllocations.beforeBuffers(held > reserved ? COPIES * held - reserved : 0);
    }

    synchronized void release() {
        if (budget != null) {
            budget.release(reserved);
        }
        reserved = 0;
    }
}

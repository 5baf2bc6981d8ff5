package io.millrace.api.data;

import org.jspecify.annotations.Nullable;

/**
 * Lets parallel data flows take turns with memory that cannot be spilled to disk. Code that is about to hold a large
 * value, such as a parser whose buffer must grow, says so here, and waits until other flows have left room. The flow
 * keeps the room until it ends. On a thread that runs no data flow, the calls do nothing.
 */
public final class LargeAllocations {
    /** Every flow has room for this many bytes, so a call for as few costs one comparison. */
    public static final int FREE_BYTES = 256 << 10;

    /**
     * The most bytes to read from a file, or write to one, in one call. Java copies through a native buffer as large as
     * the request, keeps one for each thread, and caps their sum at the size of the heap.
     */
    public static final int MAX_TRANSFER_BYTES =
            (int) Math.max(1 << 16, Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 10));

    private static final ThreadLocal<@Nullable Gate> GATE = new ThreadLocal<>();

    /** Makes one thread wait. Millrace implements it. */
    public interface Gate {
        /** As {@link LargeAllocations#beforeValue}. */
        void beforeValue(long bytes);

        /** As {@link LargeAllocations#beforeBuffers}. */
        void beforeBuffers(long bytes);

        /** As {@link LargeAllocations#afterBuffers}. */
        void afterBuffers();
    }

    private LargeAllocations() {}

    /** Waits for room for a value or a row of at least that size, and for its copies in later components. */
    public static void beforeValue(long bytes) {
        Gate gate = bytes > FREE_BYTES ? GATE.get() : null;
        if (gate != null) {
            gate.beforeValue(bytes);
        }
    }

    /** Waits for room for buffers of that total size, which a component needs although the budget has refused them. */
    public static void beforeBuffers(long bytes) {
        Gate gate = bytes > FREE_BYTES ? GATE.get() : null;
        if (gate != null) {
            gate.beforeBuffers(bytes);
        }
    }

    /** Gives back the flow's room for buffers before it ends. Its room for large values stays. */
    public static void afterBuffers() {
        Gate gate = GATE.get();
        if (gate != null) {
            gate.afterBuffers();
        }
    }

    /** Returns this thread's gate, if it has one. */
    public static @Nullable Gate gate() {
        return GATE.get();
    }

    /** Sets this thread's gate. Only Millrace calls this. */
    public static void setGate(@Nullable Gate gate) {
        GATE.set(gate);
    }
}

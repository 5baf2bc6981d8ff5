package io.millrace.api.flow;

/**
 * The one budget that all data flows of a process share for rows that they hold. Nobody waits for memory: whoever is refused
 * {@linkplain SpillFile spills}, and goes on with buffers of a small fixed size. Thread-safe.
 */
public interface Memory {
    /** Takes bytes from the budget and returns true, or takes nothing. What is still held is released when the flow ends. */
    boolean tryReserve(long bytes);

    /** Gives bytes back. */
    void release(long bytes);

    /** Returns the size of the whole budget. */
    long limit();
}

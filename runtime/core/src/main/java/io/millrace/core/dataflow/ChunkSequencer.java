package io.millrace.core.dataflow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the chunks of one split in their original order, although threads finish them in any order. The thread that
 * finishes the oldest chunk writes it and any finished ones after it, while the others carry on. A chunk waits only for
 * older ones, so no graph can deadlock.
 */
final class ChunkSequencer {
    private final int window;
    private final Map<Long, ChunkState> finished = new HashMap<>();
    private final List<Set<Long>> pastLevel = new ArrayList<>();
    private final long[] oldestAtLevel;
    private long oldest;
    private volatile boolean stopped;
    private volatile boolean hasLargeRows;
    private volatile boolean endedEarly;

    /** {@code window} is the maximum number of unwritten chunks, which bounds memory. */
    ChunkSequencer(int window, int levelCount) {
        this.window = window;
        this.oldestAtLevel = new long[levelCount];
        for (int level = 0; level < levelCount; level++) {
            pastLevel.add(new HashSet<>());
        }
    }

    /** Waits until a chunk with this number may be started. */
    void awaitRoom(long sequence) {
        await(() -> oldest > sequence - window);
    }

    /** Waits until every older chunk has been written. */
    void awaitTurn(ChunkState chunk) {
        ComponentTimer.idle(() -> await(() -> oldest >= chunk.sequence()));
    }

    /** Waits until every older chunk has left the ordered components of a {@linkplain StagePlan#levels level}. */
    void awaitTurnAtLevel(int level, ChunkState chunk) {
        ComponentTimer.idle(() -> await(() -> oldestAtLevel[level] >= chunk.sequence()));
    }

    synchronized void leaveLevel(int level, ChunkState chunk) {
        Set<Long> past = pastLevel.get(level);
        past.add(chunk.sequence());
        while (past.remove(oldestAtLevel[level])) {
            oldestAtLevel[level]++;
        }
        notifyAll();
    }

    /** As {@link #awaitTurn}, for a chunk with a row so large that one thread must process the rest of the split. */
    void awaitTurnForLargeRow(ChunkState chunk) {
        hasLargeRows = true;
        awaitTurn(chunk);
    }

    boolean hasLargeRows() {
        return hasLargeRows;
    }

    private synchronized void await(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean() && !stopped) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        throwIfStopped();
    }

    /**
     * Accepts a finished chunk, and writes all that are now due. Throws the failure of the first one that has failed.
     */
    void finish(ChunkState chunk) {
        for (ChunkState next = parkUnlessOldest(chunk); next != null; next = advance()) {
            throwIfStopped();
            next.flush();
            if (next.isLast()) {
                endedEarly = true;
                stop();
                return;
            }
        }
    }

    /** Returns whether the last chunk that is needed has been written, so that all later ones are discarded. */
    boolean hasEndedEarly() {
        return endedEarly;
    }

    /** Returns how many chunks were needed, once the split has ended early. */
    synchronized long neededChunks() {
        return oldest + 1;
    }

    private synchronized @Nullable ChunkState parkUnlessOldest(ChunkState chunk) {
        if (chunk.sequence() == oldest) {
            return chunk;
        }
        finished.put(chunk.sequence(), chunk);
        return null;
    }

    private synchronized @Nullable ChunkState advance() {
        oldest++;
        notifyAll();
        return finished.remove(oldest);
    }

    synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    void throwIfStopped() {
        if (stopped) {
            throw new CancellationException();
        }
    }
}

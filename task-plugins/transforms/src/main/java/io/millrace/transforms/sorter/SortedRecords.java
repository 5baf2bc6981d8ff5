package io.millrace.transforms.sorter;

import io.millrace.api.Cancellation;
import io.millrace.transforms.codec.ByteSink;
import java.util.ArrayList;
import java.util.List;

/**
 * The sorted output of an {@link ExternalSorter}. It is read once, by one cursor or by several that take consecutive
 * ranges.
 *
 * <p>Runs are not merged record by record. Each run has a window, and records up to the earliest end of any window
 * cannot be followed by a smaller one. Taking a range only copies those bytes. Its cursor then sorts them within the
 * CPU cache, in parallel with other cursors.
 */
public final class SortedRecords {
    private final List<RunWindow> windows = new ArrayList<>();
    private final int rangeBytes;
    private final long totalBytes;
    private final Cancellation cancellation;
    private final ByteSink lastTaken = new ByteSink();
    private volatile long takenBytes;

    /** On a tie, records of an earlier run come first. */
    SortedRecords(List<SortedRun> runs, int windowBytes, int rangeBytes, Cancellation cancellation) {
        runs.forEach(run -> windows.add(new RunWindow(run, windowBytes)));
        this.rangeBytes = rangeBytes;
        this.totalBytes = runs.stream().mapToLong(SortedRun::size).sum();
        this.cancellation = cancellation;
    }

    /** Returns a cursor for one thread. */
    public SortedCursor newCursor() {
        return new SortedCursor(this);
    }

    /** Returns the share taken so far, from 0 to 1. */
    public double progress() {
        return totalBytes == 0 ? 1 : (double) takenBytes / totalBytes;
    }

    /** Fills {@code range} with the next records, unsorted, and {@code previous} with the rank of the one before them. */
    synchronized boolean take(ByteSink range, ByteSink previous) {
        cancellation.throwIfCancelled();
        previous.clear();
        previous.put(lastTaken.array(), 0, lastTaken.length());
        range.clear();
        while (!windows.isEmpty() && range.length() < rangeBytes) {
            takeRound(range);
        }
        takenBytes += range.length();
        return range.length() > 0;
    }

    private void takeRound(ByteSink range) {
        int earliest = 0;
        for (int i = 1; i < windows.size(); i++) {
            if (windows.get(i).endsBefore(windows.get(earliest))) {
                earliest = i;
            }
        }
        windows.get(earliest).copyLastRank(lastTaken);
        for (int i = 0; i < windows.size(); i++) {
            windows.get(i).moveUpTo(lastTaken, i <= earliest, range);
        }
        windows.removeIf(RunWindow::isEmpty);
    }
}

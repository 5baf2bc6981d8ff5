package io.millrace.core.dataflow;

import io.millrace.api.data.Batch;
import java.util.function.LongSupplier;

/**
 * Decides how many rows one component gets at once on one thread, so that neither they nor the values that it computes
 * from them exceed a size in bytes.
 */
final class BatchSlicer {
    private static final int SLICES_BEFORE_GROWING = 16;

    private final LongSupplier limit;
    private int maxRows = Integer.MAX_VALUE;
    private int slicesSinceChange;

    BatchSlicer(LongSupplier limit) {
        this.limit = limit;
    }

    /** Returns the end of the slice that starts at a row. It has at least that row. */
    int endOfSlice(Batch batch, int start) {
        long maxBytes = limit.getAsLong();
        int rows = Math.min(maxRows, batch.size() - start);
        if (rows == maxRows && ++slicesSinceChange > SLICES_BEFORE_GROWING) {
            resize(2 * maxRows);
        }
        if (rows * batch.maxRowBytes() <= maxBytes) {
            return start + rows;
        }
        int end = start + 1;
        for (long bytes = batch.rowBytes(start); end < start + rows; end++) {
            bytes += batch.rowBytes(end);
            if (bytes > maxBytes) {
                break;
            }
        }
        return end;
    }

    /** Notes that the values computed from that many rows were too large. */
    void shrinkBelow(int rows) {
        resize(Math.max(1, rows / 2));
    }

    private void resize(int rows) {
        maxRows = rows;
        slicesSinceChange = 0;
    }

    /** Returns an upper bound of a slice's size. */
    long bytesOf(Batch slice) {
        return slice.size() == 1 ? slice.rowBytes(0) : Math.min(limit.getAsLong(), slice.size() * slice.maxRowBytes());
    }
}

package io.millrace.transforms.sorter;

import io.millrace.transforms.codec.ByteSink;
import java.util.Arrays;

/** A read buffer over the next records of one {@link SortedRun}, used while runs are merged. */
final class RunWindow {
    private final SortedRun run;
    private final byte[] bytes;
    private long position;
    private int filled;
    // Where each whole record starts, and then where the last one ends.
    private int[] starts = new int[16];
    private int count;

    /** The window must be able to hold the largest record. */
    RunWindow(SortedRun run, int size) {
        this.run = run;
        this.bytes = new byte[(int) Math.min(size, run.size())];
        slide(0);
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean endsBefore(RunWindow other) {
        return RecordLayout.compare(bytes, starts[count - 1], other.bytes, other.starts[other.count - 1]) < 0;
    }

    /** Replaces the content of {@code out} with the last record, without its payload. */
    void copyLastRank(ByteSink out) {
        int last = starts[count - 1];
        out.clear();
        out.put(bytes, last, RecordLayout.payloadStart(bytes, last));
    }

    /** Moves out the records that rank before a limit, or also those that tie with it, and reads on. */
    void moveUpTo(ByteSink limit, boolean withTies, ByteSink out) {
        int beyond = withTies ? 1 : 0;
        if (RecordLayout.compare(bytes, 0, limit.array(), 0) >= beyond) {
            return;
        }
        int low = 1;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (RecordLayout.compare(bytes, starts[middle], limit.array(), 0) < beyond) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        out.put(bytes, 0, starts[low]);
        slide(starts[low]);
    }

    private void slide(int distance) {
        filled -= distance;
        System.arraycopy(bytes, distance, bytes, 0, filled);
        int more = (int) Math.min(bytes.length - filled, run.size() - position);
        if (more > 0) {
            run.read(position, bytes, filled, more);
            position += more;
            filled += more;
        }
        findRecords();
    }

    private void findRecords() {
        int found = 0;
        int at = 0;
        while (filled - at >= RecordLayout.HEADER && RecordLayout.size(bytes, at) <= filled - at) {
            at += RecordLayout.size(bytes, at);
            if (++found == starts.length) {
                starts = Arrays.copyOf(starts, 2 * found);
            }
            starts[found] = at;
        }
        count = found;
    }
}

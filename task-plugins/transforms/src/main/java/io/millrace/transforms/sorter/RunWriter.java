package io.millrace.transforms.sorter;

import io.millrace.transforms.codec.ByteSink;

/** Sorts a buffer of records and appends them to a {@link SortedRun}. Not thread-safe. */
final class RunWriter {
    private static final int BLOCK_BYTES = 64 << 10;

    private final RadixSorter sorter = new RadixSorter();
    private final ByteSink block = new ByteSink();
    private final int[] sizes = new int[64];

    void write(ByteSink records, SortedRun run) {
        int count = sorter.sort(records);
        for (int place = 0; place < count; place += sizes.length) {
            copy(records.array(), place, Math.min(sizes.length, count - place), run);
        }
        flush(run);
    }

    private void copy(byte[] bytes, int from, int count, SortedRun run) {
        // The records lie all over the buffer. Reading their sizes first lets the processor fetch many at once.
        for (int i = 0; i < count; i++) {
            sizes[i] = RecordLayout.size(bytes, sorter.record(from + i));
        }
        for (int i = 0; i < count; i++) {
            int record = sorter.record(from + i);
            if (block.length() + sizes[i] > BLOCK_BYTES) {
                flush(run);
                if (sizes[i] > BLOCK_BYTES) {
                    run.append(bytes, record, sizes[i]);
                    continue;
                }
            }
            block.put(bytes, record, record + sizes[i]);
        }
    }

    private void flush(SortedRun run) {
        run.append(block.array(), 0, block.length());
        block.clear();
    }
}

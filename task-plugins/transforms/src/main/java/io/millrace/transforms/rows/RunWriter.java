package io.millrace.transforms.rows;

/** Sorts buffers of {@link Records} and adds them to runs. Not thread-safe. */
final class RunWriter {
    private static final int BLOCK_BYTES = 64 << 10;

    private final RadixSorter sorter = new RadixSorter();
    private final ByteSink block = new ByteSink();

    void write(ByteSink records, Run run) {
        int count = sorter.sort(records);
        for (int place = 0; place < count; ) {
            place = fillBlock(records.array(), place, count);
            run.append(block.array(), block.length());
        }
    }

    private int fillBlock(byte[] bytes, int from, int count) {
        block.clear();
        int place = from;
        while (place < count && block.length() < BLOCK_BYTES) {
            int record = sorter.record(place++);
            block.put(bytes, record, record + Records.size(bytes, record));
        }
        return place;
    }
}

package io.millrace.transforms.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.transforms.codec.ByteSink;
import io.millrace.transforms.codec.KeyEncoder;
import io.millrace.transforms.hash.BytesHashTable;
import io.millrace.transforms.hash.KeyCache;
import java.util.List;

/** One thread's hash table of groups and their partial aggregate states, until it is flushed to the sorter. */
final class GroupTable {
    /** Marks the record of a group's states, which sorts before those of its distinct values. */
    static final int STATES = 0;

    private final KeyEncoder encoder;
    private final KeyCache cache;
    private final List<AggregateFunction.Accumulator> accumulators;
    private final BytesHashTable keys = new BytesHashTable();
    private final ByteSink key = new ByteSink();
    private int[] groups = {};
    private int capacity;
    private long rows;

    /** Receives a record, and the length of the group key at the start of its key. */
    @FunctionalInterface
    interface RecordSink {
        void add(ByteSink key, int groupLength, ByteSink payload);
    }

    GroupTable(AggregationPlan aggregation) {
        this.encoder = new KeyEncoder(aggregation.input(), aggregation.keys());
        this.cache = new KeyCache(
                aggregation.input(),
                aggregation.keys().stream().map(KeyEncoder.KeyColumn::column).toList());
        this.accumulators = aggregation.functions().stream()
                .map(AggregateFunction::newAccumulator)
                .toList();
    }

    void add(Batch batch, long order) {
        if (groups.length < batch.size()) {
            groups = new int[2 * batch.size()];
        }
        findGroups(batch);
        if (keys.size() > capacity) {
            capacity = Math.max(keys.size(), capacity + capacity / 2);
            accumulators.forEach(accumulator -> accumulator.grow(capacity));
        }
        for (AggregateFunction.Accumulator accumulator : accumulators) {
            accumulator.add(batch, order, groups);
        }
        rows += batch.size();
    }

    private void findGroups(Batch batch) {
        if (keys.size() > KeyCache.MAX_USEFUL_KEYS) {
            for (int row = 0; row < batch.size(); row++) {
                groups[row] = groupOf(batch, row);
            }
            return;
        }
        cache.findAll(batch, groups);
        for (int row = nextUnknown(0, batch.size()); row < batch.size(); row = nextUnknown(row + 1, batch.size())) {
            groups[row] = cache.find(row);
            if (groups[row] < 0) {
                groups[row] = groupOf(batch, row);
                cache.put(row, groups[row]);
            }
        }
    }

    private int nextUnknown(int from, int to) {
        int row = from;
        while (row < to && groups[row] >= 0) {
            row++;
        }
        return row;
    }

    private int groupOf(Batch batch, int row) {
        key.clear();
        encoder.encode(batch, row, key);
        return keys.add(key.array(), 0, key.length());
    }

    long rows() {
        return rows;
    }

    long retainedBytes() {
        long bytes = keys.retainedBytes();
        for (AggregateFunction.Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    /**
     * Writes the table as records. A record's key starts with the group key and a mark, and its payload starts with the
     * same mark: {@link #STATES}, or for a distinct value its function's index plus one.
     */
    void writeTo(RecordSink sink) {
        ByteSink payload = new ByteSink();
        for (int group = 0; group < keys.size(); group++) {
            int groupLength = startRecord(group, STATES, payload);
            for (AggregateFunction.Accumulator accumulator : accumulators) {
                accumulator.write(group, payload);
            }
            sink.add(key, groupLength, payload);
        }
        for (int i = 0; i < accumulators.size(); i++) {
            int mark = i + 1;
            accumulators.get(i).listDistinct((group, bytes, start, end) -> {
                int groupLength = startRecord(group, mark, payload);
                key.put(bytes, start, end);
                sink.add(key, groupLength, payload);
            });
        }
    }

    /** Returns the length of the group's key. */
    private int startRecord(int group, int mark, ByteSink payload) {
        byte[] groupKey = keys.key(group);
        key.clear();
        key.put(groupKey, 0, groupKey.length);
        key.putInt(mark);
        payload.clear();
        payload.putInt(mark);
        return groupKey.length;
    }
}

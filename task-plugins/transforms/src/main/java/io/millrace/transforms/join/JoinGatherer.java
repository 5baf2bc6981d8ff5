package io.millrace.transforms.join;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.Gatherer;
import io.millrace.api.flow.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Runs a Join or Lookup. It collects the right rows, and then uses a hash join if they fit the memory budget, or else a
 * sort-merge join.
 */
final class JoinGatherer implements Gatherer {
    private static final int RIGHT = 1;

    /** Keeps each column, and the table of keys, within what one array can hold. */
    private static final long MAX_HELD_BYTES = 1L << 31;

    // A row is held as a copy and then once more in one batch, in buffers that grow by doubling, beside its index
    // entry.
    private static final int BYTES_PER_ROW = 64;
    private static final int BYTES_PER_WORD = 27;
    private static final int COPIES_OF_TEXT = 4;

    private final JoinSpec spec;
    private final FlowContext context;
    private final SortMergeJoin sorting;
    private final Map<Long, Batch> held = new TreeMap<>();
    private long heldBytes;
    private boolean spilled;
    private JoinStrategy strategy;

    JoinGatherer(JoinSpec spec, FlowContext context) {
        this.spec = spec;
        this.context = context;
        this.sorting = new SortMergeJoin(spec, context);
        this.strategy = sorting;
    }

    @Override
    public Collector newCollector(int input) {
        if (input != RIGHT) {
            return strategy.newLeftCollector();
        }
        Collector spill = sorting.newRightCollector();
        return new Collector() {
            @Override
            public void add(Batch batch, long order, Emitter emitter) {
                Batch rows = spec.neededColumns(batch).copy();
                holdOrEvict(rows, order).forEach((place, surrendered) -> spill.add(surrendered, place, emitter));
            }

            @Override
            public void finish() {
                spill.finish();
            }
        };
    }

    /** Returns the batches that the caller must spill: none while all fit, and then all that were held. */
    private Map<Long, Batch> holdOrEvict(Batch batch, long order) {
        long bytes = estimateBytes(batch);
        synchronized (held) {
            held.put(order, batch);
            if (!spilled
                    && heldBytes + bytes <= MAX_HELD_BYTES
                    && context.memory().tryReserve(bytes)) {
                heldBytes += bytes;
                return Map.of();
            }
            spilled = true;
            context.memory().release(heldBytes);
            heldBytes = 0;
            Map<Long, Batch> surrendered = Map.copyOf(held);
            held.clear();
            return surrendered;
        }
    }

    private static long estimateBytes(Batch batch) {
        long bytes = (long) BYTES_PER_ROW * batch.size();
        for (Column column : batch.columns()) {
            Kind kind = column.type().kind();
            boolean hasBytes = kind == Kind.TEXT || kind == Kind.BYTES;
            bytes += (hasBytes || column.type().isEncoded() ? 1L : 2L) * BYTES_PER_WORD * batch.size();
            bytes += hasBytes ? COPIES_OF_TEXT * textBytes(column) : 0;
        }
        return bytes;
    }

    private static long textBytes(Column column) {
        int[] lengths = new int[column.size()];
        ColumnArrays.getLengths(column, 0, lengths.length, lengths);
        long total = 0;
        for (int length : lengths) {
            total += Math.max(length, 0);
        }
        return total;
    }

    @Override
    public void endOfInput(int input) {
        if (input == RIGHT && !spilled) {
            Batch rows = concatenated();
            held.clear();
            strategy = new HashJoin(spec, rows);
        }
    }

    /** Returns the held rows in order, and then a row of nulls. */
    private Batch concatenated() {
        Schema schema = spec.keys().right();
        int size = held.values().stream().mapToInt(Batch::size).sum() + 1;
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            ColumnBuilder builder = new ColumnBuilder(schema.field(i).type());
            int at = 0;
            for (Batch batch : held.values()) {
                ColumnArrays.setAll(builder, at, batch.column(i));
                at += batch.size();
            }
            columns.add(builder.build(size));
        }
        return new Batch(schema, columns, size);
    }

    @Override
    public List<Split> finish() {
        return strategy.finish();
    }

    @Override
    public void close() {
        sorting.close();
    }
}

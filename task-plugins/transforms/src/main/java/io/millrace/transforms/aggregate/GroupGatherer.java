package io.millrace.transforms.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.Gatherer;
import io.millrace.api.flow.Split;
import io.millrace.transforms.rows.ExternalSorter;
import io.millrace.transforms.rows.SortedRecords;
import java.util.List;
import java.util.function.Function;

/**
 * Gives each thread a table of groups. A table goes to the sorter when memory is refused and at the end, so the groups come
 * out in one way, in key order, whether or not they fitted.
 */
final class GroupGatherer implements Gatherer {
    private static final long MOST_TABLE_BYTES = 256 << 20;

    /** Keeps a {@link DoubleSum}'s limbs from overflowing. */
    private static final long MOST_TABLE_ROWS = 1 << 30;

    private final Grouping grouping;
    private final FlowContext context;
    private final Function<Collector, Collector> intake;
    private final ExternalSorter sorter;

    /** Takes a function that may put a step before each thread's collector. */
    GroupGatherer(Grouping grouping, FlowContext context, Function<Collector, Collector> intake) {
        this.grouping = grouping;
        this.context = context;
        this.intake = intake;
        this.sorter = new ExternalSorter(context);
    }

    @Override
    public Collector newCollector(int input) {
        return intake.apply(new TableCollector());
    }

    @Override
    public List<Split> finish() {
        SortedRecords records = sorter.finish();
        return List.of(flow -> new GroupReader(grouping, records));
    }

    @Override
    public void close() {
        sorter.close();
    }

    private final class TableCollector implements Collector {
        private final ExternalSorter.Input input = sorter.newInput();
        // Half of the budget is left to the sorter and to other components.
        private final long share = Math.min(MOST_TABLE_BYTES, context.memory().limit() / 2 / context.threads());
        private GroupTable table = new GroupTable(grouping);
        private long reserved;

        @Override
        public void add(Batch batch, long order, Emitter emitter) {
            table.add(batch, order);
            if (table.rows() > MOST_TABLE_ROWS || !reserveUpTo(table.footprint())) {
                flush();
            }
        }

        private boolean reserveUpTo(long bytes) {
            if (bytes > reserved && bytes <= share && context.memory().tryReserve(bytes - reserved)) {
                reserved = bytes;
            }
            return bytes <= reserved;
        }

        private void flush() {
            table.writeTo(input);
            table = new GroupTable(grouping);
            context.memory().release(reserved);
            reserved = 0;
        }

        @Override
        public void finish() {
            flush();
            input.finish();
        }
    }
}

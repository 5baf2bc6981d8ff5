package io.millrace.api.flow;

import io.millrace.api.data.Batch;
import java.util.List;

/**
 * The state of a transformation that has several inputs or must see all its rows, such as a join or a sort, for one run.
 *
 * <p>Its inputs arrive one after another, in the {@linkplain TransformationPlan#gathering plan's order}, however the flow is
 * wired: where an input's rows come too early, Millrace keeps them on disk. The rows of one input arrive on all cores at once
 * and in any order. The methods here are called by one thread at a time.
 */
public interface Gatherer extends AutoCloseable {
    /** Returns what one thread hands an input's rows to. There are at most {@link FlowContext#threads} for an input. */
    Collector newCollector(int input);

    /** Called when an input has ended and all its collectors have finished, also if it had no rows. */
    default void endOfInput(int input) {}

    /** Called after the last input. Returns the rows that were held back, which are then read as a source's are. */
    default List<Split> finish() {
        return List.of();
    }

    /** Always called. Reserved memory and spill files are released without it. */
    @Override
    default void close() {}

    /** One thread's share of an input. Never called by two threads at once. */
    @FunctionalInterface
    interface Collector {
        /**
         * Takes a batch, which is never empty. Rows that are emitted here keep the input's order.
         *
         * @param order the batch's place in the input: a later batch has a greater number, below 2<sup>62</sup>
         * @throws RowException for a bad row of the first input, once the rows before it have been dealt with
         */
        void add(Batch batch, long order, Emitter emitter);

        /** Called once after the input's last batch, for all its collectors in parallel. */
        default void finish() {}
    }
}

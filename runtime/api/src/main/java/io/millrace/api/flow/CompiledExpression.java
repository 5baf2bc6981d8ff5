package io.millrace.api.flow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;

/** An expression that has passed the type checker. Thread-safe. */
public interface CompiledExpression {
    /** Returns the type of its results. */
    DataType type();

    /** Returns an evaluator for one worker. */
    Evaluator newEvaluator();

    /** Computes a column at a time, into buffers that it reuses. Not thread-safe. */
    @FunctionalInterface
    interface Evaluator {
        /**
         * Returns a value for each row, valid until the next call and no longer than the batch.
         *
         * @param batch with the columns that the expression was compiled against, in those positions
         * @throws RowException for a row that cannot be computed, such as a division by zero
         */
        Column evaluate(Batch batch);
    }
}

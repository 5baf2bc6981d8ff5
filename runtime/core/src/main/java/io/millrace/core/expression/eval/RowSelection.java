package io.millrace.core.expression.eval;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import io.millrace.api.flow.RowException;

/**
 * A reusable selection vector: the indexes, in ascending order, of the rows of a batch that reach one branch of an
 * expression.
 */
final class RowSelection {
    private int[] rows = {};
    private int size;

    /** Clears the selection, and ensures its capacity. */
    void reset(int capacity) {
        if (rows.length < capacity) {
            rows = new int[capacity];
        }
        size = 0;
    }

    void resetToAll(int count) {
        reset(count);
        for (int row = 0; row < count; row++) {
            add(row);
        }
    }

    /** Selects the rows whose value is not {@code excluded}. */
    void resetToOthers(long[] values, int count, long excluded) {
        reset(count);
        int selected = 0;
        for (int row = 0; row < count; row++) {
            rows[selected] = row;
            selected += values[row] == excluded ? 0 : 1;
        }
        size = selected;
    }

    /**
     * Clears the selection for filtering in place: the old indexes can still be read by a caller that stays ahead of
     * {@link #add}.
     */
    void rewind() {
        size = 0;
    }

    void add(int row) {
        rows[size++] = row;
    }

    int size() {
        return size;
    }

    int row(int index) {
        return rows[index];
    }

    /** Returns one value for each of these rows. A bad row is reported by its position in the whole batch. */
    Column evaluate(Evaluator evaluator, Batch batch) {
        try {
            return evaluator.evaluate(size == batch.size() ? batch : batch.select(rows, size));
        } catch (RowException e) {
            throw new RowException(rows[e.row()], e.getMessage(), e.getCause());
        }
    }
}

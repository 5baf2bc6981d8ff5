package io.millrace.core.expression.eval;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import io.millrace.core.expression.syntax.Operator;
import java.util.List;

/**
 * Evaluates {@code &&} or {@code ||} over a batch, with three-valued logic. It short-circuits: the right side sees only
 * the rows that the left side does not decide.
 */
public final class LogicalStep implements Term.EvaluationStep {
    private final long shortCircuitValue;
    private final Evaluator right;
    private final RowSelection undecided = new RowSelection();
    private final ColumnBuilder results = new ColumnBuilder(DataType.BOOLEAN);
    private long[] values = {};
    private long[] answers = {};

    private LogicalStep(boolean shortCircuitValue, Evaluator right) {
        this.shortCircuitValue = shortCircuitValue ? 1 : 0;
        this.right = right;
    }

    public static Term of(Operator operator, Term left, Term right) {
        return left.then(
                DataType.BOOLEAN, List.of(right), () -> new LogicalStep(operator == Operator.OR, right.newEvaluator()));
    }

    @Override
    public Column apply(Column left, Batch batch) {
        int size = batch.size();
        if (values.length < size) {
            values = new long[size];
            answers = new long[size];
        }
        ColumnArrays.getLongs(left, 0, size, values);
        undecided.resetToOthers(values, size, shortCircuitValue);
        if (undecided.size() > 0) {
            ColumnArrays.getLongs(undecided.evaluate(right, batch), 0, undecided.size(), answers);
            combine();
        }
        results.clear();
        ColumnArrays.setLongs(results, 0, size, values);
        return results.build(size);
    }

    /** A null on the left stays, unless the right side decides the row. */
    private void combine() {
        for (int i = 0; i < undecided.size(); i++) {
            int row = undecided.row(i);
            if (values[row] != ColumnArrays.NONE || answers[i] == shortCircuitValue) {
                values[row] = answers[i];
            }
        }
    }
}

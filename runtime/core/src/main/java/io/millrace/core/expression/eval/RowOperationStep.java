package io.millrace.core.expression.eval;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import java.util.List;

/**
 * Evaluates an operator, cast or function over a batch: computes its operands as columns, then applies a
 * {@link ColumnOperation} to all rows, or a {@link RowOperation} to each.
 */
final class RowOperationStep implements Term.EvaluationStep {
    private final CallSite site;
    private final Evaluator[] others;
    private final RowOperation operation;
    private final boolean skipsNulls;
    private final boolean hasBytes;
    private final Column[] operands;
    private final ColumnBuilder results;
    private final OperandCursor cursor;
    private long[] left = {};
    private long[] right = {};

    RowOperationStep(CallSite site, DataType type, List<Term> others, RowOperation operation, boolean skipsNulls) {
        this.site = site;
        this.others = Term.newEvaluators(others);
        this.operation = operation;
        this.skipsNulls = skipsNulls;
        this.hasBytes = type.kind() == DataType.Kind.TEXT || type.kind() == DataType.Kind.BYTES;
        this.operands = new Column[others.size() + 1];
        this.results = new ColumnBuilder(type);
        this.cursor = new OperandCursor(operands, results);
    }

    @Override
    public Column apply(Column previous, Batch batch) {
        operands[0] = previous;
        for (int i = 0; i < others.length; i++) {
            operands[i + 1] = others[i].evaluate(batch);
        }
        results.clear();
        try {
            if (operation instanceof ColumnOperation.WithFallback both) {
                applyToColumns(both.first(), batch.size());
            } else if (hasBytes) {
                loopWithinLimit(batch.size());
            } else {
                loop(batch.size());
            }
        } catch (ValueException e) {
            throw site.failure(operands, cursor.row(), e.getMessage());
        } catch (ArithmeticException e) {
            throw site.failure(operands, cursor.row(), "The result is out of range for " + results.type() + ".");
        }
        return results.build(batch.size());
    }

    private void applyToColumns(ColumnOperation columnOperation, int size) {
        if (left.length < size) {
            left = new long[size];
            right = new long[others.length == 0 ? 0 : size];
        }
        ColumnArrays.getLongs(operands[0], 0, size, left);
        if (others.length > 0) {
            ColumnArrays.getLongs(operands[1], 0, size, right);
        }
        columnOperation.apply(left, right, size);
        if (ColumnArrays.setLongs(results, 0, size, left) > 0) {
            loopOverNulls(results.build(size));
        }
    }

    private void loopOverNulls(Column computed) {
        for (int row = 0; row < computed.size(); row++) {
            if (computed.isNull(row) && !hasNull(row)) {
                cursor.moveTo(row);
                operation.apply(cursor);
            }
        }
    }

    private void loop(int size) {
        boolean checksNulls = checksNulls();
        for (int row = 0; row < size; row++) {
            if (!checksNulls || !hasNull(row)) {
                cursor.moveTo(row);
                operation.apply(cursor);
            }
        }
    }

    private void loopWithinLimit(int size) {
        ResultLimit limit = ResultLimit.ofThisThread();
        boolean checksNulls = checksNulls();
        for (int row = 0; row < size; row++) {
            if (!checksNulls || !hasNull(row)) {
                cursor.moveTo(row);
                operation.apply(cursor);
                limit.check(results.copiedBytes());
            }
        }
        limit.take(results.copiedBytes());
    }

    private boolean checksNulls() {
        for (int i = 0; skipsNulls && i < operands.length; i++) {
            if (ColumnArrays.hasNulls(operands[i])) {
                return true;
            }
        }
        return false;
    }

    private boolean hasNull(int row) {
        for (Column operand : operands) {
            if (operand.isNull(row)) {
                return true;
            }
        }
        return false;
    }
}

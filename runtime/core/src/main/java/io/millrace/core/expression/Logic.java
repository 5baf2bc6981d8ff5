package io.millrace.core.expression;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import java.util.List;

/** Three-valued {@code &&} and {@code ||}. The right side sees only the rows that the left leaves open. */
final class Logic implements Term.Step {
    private final boolean decisive;
    private final Evaluator right;
    private final Subset open = new Subset();
    private final ColumnBuilder results = new ColumnBuilder(DataType.BOOLEAN);

    private Logic(boolean decisive, Evaluator right) {
        this.decisive = decisive;
        this.right = right;
    }

    static Term of(Operator operator, Term left, Term right) {
        return left.then(
                DataType.BOOLEAN, List.of(right), () -> new Logic(operator == Operator.OR, right.newEvaluator()));
    }

    @Override
    public Column apply(Column left, Batch batch) {
        results.clear();
        open.reset(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (!left.isNull(row) && left.getBoolean(row) == decisive) {
                results.setBoolean(row, decisive);
            } else {
                open.add(row);
            }
        }
        if (open.size() > 0) {
            settle(left, open.evaluate(right, batch));
        }
        return results.build(batch.size());
    }

    private void settle(Column left, Column answers) {
        for (int i = 0; i < open.size(); i++) {
            int row = open.row(i);
            if (!answers.isNull(i)) {
                boolean answer = answers.getBoolean(i);
                if (answer == decisive || !left.isNull(row)) {
                    results.setBoolean(row, answer);
                }
            }
        }
    }
}

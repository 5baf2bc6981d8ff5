package io.millrace.transforms.column;

import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.CompiledExpression;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.RowException;
import io.millrace.api.flow.Worker;
import java.util.ArrayList;
import java.util.List;

/** Computes the columns of a {@link DerivedColumn} or {@link DataConversion}. The others pass through without a copy. */
final class DerivingWorker implements Worker {
    /** One expression, the column that its errors name, and the columns of the rows once it has been applied. */
    record Stage(String column, String blamed, CompiledExpression expression, Schema result) {}

    private final List<Stage> stages;
    private final List<Evaluator> evaluators;

    DerivingWorker(List<Stage> stages) {
        this.stages = stages;
        this.evaluators =
                stages.stream().map(stage -> stage.expression().newEvaluator()).toList();
    }

    @Override
    public void process(Batch batch, Emitter emitter) {
        Batch rows = batch;
        for (int i = 0; i < stages.size(); i++) {
            rows = apply(stages.get(i), evaluators.get(i), rows);
        }
        emitter.emit(rows);
    }

    private static Batch apply(Stage stage, Evaluator evaluator, Batch rows) {
        Column values;
        try {
            values = evaluator.evaluate(rows);
        } catch (RowException e) {
            throw new RowException(
                    e.row(), stage.blamed(), "Column " + Wording.quote(stage.blamed()) + ": " + e.getMessage(), e);
        }
        List<Column> columns = new ArrayList<>(rows.columns());
        int position = stage.result().indexOf(stage.column());
        if (position < columns.size()) {
            columns.set(position, values);
        } else {
            columns.add(values);
        }
        return rows.withColumns(stage.result(), columns);
    }
}

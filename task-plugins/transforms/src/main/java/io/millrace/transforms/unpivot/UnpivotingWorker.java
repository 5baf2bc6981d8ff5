package io.millrace.transforms.unpivot;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.CompiledExpression;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.Worker;
import java.util.ArrayList;
import java.util.List;

/** Makes the rows of an {@link Unpivot} in batches of a fixed size, however wide the input. Only the values are copied. */
final class UnpivotingWorker implements Worker {
    private static final int BATCH_ROWS = 4096;

    /** The name of a column that becomes a row, and its values in the common type. */
    record Cell(String name, CompiledExpression values) {}

    private final List<Evaluator> evaluators;
    private final List<Integer> repeated;
    private final Schema output;
    private final boolean keepNulls;
    private final Column names;
    private final ColumnBuilder values;
    private final int[] rows = new int[BATCH_ROWS];
    private final int[] cellsOfRows = new int[BATCH_ROWS];

    UnpivotingWorker(List<Cell> cells, List<Integer> repeated, Schema output, boolean keepNulls) {
        this.evaluators =
                cells.stream().map(cell -> cell.values().newEvaluator()).toList();
        this.repeated = repeated;
        this.output = output;
        this.keepNulls = keepNulls;
        this.values = new ColumnBuilder(output.field(output.size() - 1).type());
        ColumnBuilder texts = new ColumnBuilder(DataType.TEXT);
        for (int i = 0; i < cells.size(); i++) {
            texts.setText(i, cells.get(i).name());
        }
        this.names = texts.build(cells.size());
    }

    @Override
    public void process(Batch batch, Emitter emitter) {
        Column[] cells =
                evaluators.stream().map(evaluator -> evaluator.evaluate(batch)).toArray(Column[]::new);
        int count = 0;
        values.clear();
        for (int row = 0; row < batch.size(); row++) {
            for (int cell = 0; cell < cells.length; cell++) {
                if (keepNulls || !cells[cell].isNull(row)) {
                    rows[count] = row;
                    cellsOfRows[count] = cell;
                    values.setFrom(count++, cells[cell], row);
                }
                if (count == BATCH_ROWS) {
                    emit(batch, count, emitter);
                    count = 0;
                    values.clear();
                }
            }
        }
        if (count > 0) {
            emit(batch, count, emitter);
        }
    }

    private void emit(Batch batch, int count, Emitter emitter) {
        Batch selected = batch.select(rows, count);
        List<Column> columns = new ArrayList<>();
        repeated.forEach(position -> columns.add(selected.column(position)));
        columns.add(names.select(cellsOfRows, count));
        columns.add(values.build(count));
        emitter.emit(selected.withColumns(output, columns));
    }
}

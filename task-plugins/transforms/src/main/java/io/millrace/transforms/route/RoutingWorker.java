package io.millrace.transforms.route;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.flow.CompiledExpression;
import io.millrace.api.flow.CompiledExpression.Evaluator;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.OnError;
import io.millrace.api.flow.RowException;
import io.millrace.api.flow.Worker;
import java.util.List;

/** Routes the rows of a {@link ConditionalSplit} or {@link Filter} as views of the batch, without a copy. */
final class RoutingWorker implements Worker {
    /** A condition, and the prefix of its error messages. */
    record Condition(String label, CompiledExpression expression) {}

    private final List<Condition> conditions;
    private final List<Evaluator> evaluators;
    private final boolean nullIsFalse;
    // Positions in the batch: first the rows that no condition has taken yet, and then each output's.
    private int[] remaining = {};
    private int remainingCount;
    private long[] truths = {};
    private final int[][] taken;
    private final int[] takenCounts;

    RoutingWorker(List<Condition> conditions, OnError onError) {
        this.conditions = conditions;
        this.nullIsFalse = onError == OnError.IGNORE;
        this.evaluators = conditions.stream()
                .map(condition -> condition.expression().newEvaluator())
                .toList();
        this.taken = new int[conditions.size()][0];
        this.takenCounts = new int[conditions.size()];
    }

    @Override
    public void process(Batch batch, Emitter emitter) {
        emitMatches(batch, emitter);
        if (remainingCount > 0) {
            emitter.emit(taken.length, view(batch, remaining, remainingCount));
        }
    }

    /** Emits only the rows that meet a condition. */
    void emitMatches(Batch batch, Emitter emitter) {
        if (remaining.length < batch.size()) {
            remaining = new int[batch.size()];
            truths = new long[batch.size()];
        }
        remainingCount = batch.size();
        for (int row = 0; row < remainingCount; row++) {
            remaining[row] = row;
        }
        // Every condition comes before any emit, since a bad row must be reported while nothing has left.
        for (int output = 0; output < taken.length; output++) {
            take(output, evaluate(output, batch));
        }
        for (int output = 0; output < taken.length; output++) {
            if (takenCounts[output] > 0) {
                emitter.emit(output, view(batch, taken[output], takenCounts[output]));
            }
        }
    }

    private Column evaluate(int output, Batch batch) {
        try {
            return evaluators.get(output).evaluate(view(batch, remaining, remainingCount));
        } catch (RowException e) {
            throw new RowException(remaining[e.row()], label(output) + e.getMessage(), e);
        }
    }

    private void take(int output, Column answers) {
        if (taken[output].length < remainingCount) {
            taken[output] = new int[remaining.length];
        }
        ColumnArrays.getLongs(answers, 0, remainingCount, truths);
        int[] chosen = taken[output];
        int chosenCount = 0;
        int keptCount = 0;
        for (int i = 0; i < remainingCount; i++) {
            int row = remaining[i];
            if (truths[i] == ColumnArrays.NONE && !nullIsFalse) {
                throw new RowException(
                        row,
                        label(output) + "The condition is NULL, since a value in it is. Test for that with"
                                + " ISNULL(column), or write REPLACENULL(condition, FALSE).");
            }
            // The row is written to both lists and counted in one, which needs no branch. A null is even.
            int isTrue = (int) truths[i] & 1;
            chosen[chosenCount] = row;
            remaining[keptCount] = row;
            chosenCount += isTrue;
            keptCount += 1 - isTrue;
        }
        takenCounts[output] = chosenCount;
        remainingCount = keptCount;
    }

    private String label(int output) {
        return conditions.get(output).label();
    }

    private static Batch view(Batch batch, int[] rows, int count) {
        return count == batch.size() ? batch : batch.select(rows, count);
    }
}

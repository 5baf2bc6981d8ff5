package io.millrace.core.expression.eval;

/**
 * Computes an operator, cast or function of one or two operands for all rows of a batch at once. Operands and results
 * are encoded values, or the digits of decimals.
 */
@FunctionalInterface
public interface ColumnOperation {
    /**
     * Replaces the first {@code rows} elements of {@code left} with the results, and may change {@code right}. A result
     * must be {@link UnscaledMath#OVERFLOW} if an operand is, and may be so for any other row that it cannot compute.
     */
    void apply(long[] left, long[] right, int rows);

    /** Returns an operation that runs this one, and then {@code rest} for each row that is left without a result. */
    default RowOperation orElse(RowOperation rest) {
        return new WithFallback(this, rest);
    }

    /** A column operation, and the row operation that computes or refuses the rows that it leaves. */
    record WithFallback(ColumnOperation first, RowOperation rest) implements RowOperation {
        @Override
        public void apply(OperandCursor row) {
            rest.apply(row);
        }
    }
}

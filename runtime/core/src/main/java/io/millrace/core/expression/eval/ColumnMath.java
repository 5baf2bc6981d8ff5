package io.millrace.core.expression.eval;

import static io.millrace.core.expression.eval.UnscaledMath.OVERFLOW;

/** The loops of {@link ColumnOperation}s. Each applies {@link UnscaledMath} in place, to its first array. */
public final class ColumnMath {
    private ColumnMath() {}

    public static void add(long[] left, long[] right, int rows) {
        for (int row = 0; row < rows; row++) {
            left[row] = UnscaledMath.add(left[row], right[row]);
        }
    }

    public static void subtract(long[] left, long[] right, int rows) {
        for (int row = 0; row < rows; row++) {
            // OVERFLOW is its own negation, so it survives the minus.
            left[row] = UnscaledMath.add(left[row], -right[row]);
        }
    }

    public static void multiply(long[] left, long[] right, int rows) {
        for (int row = 0; row < rows; row++) {
            left[row] = UnscaledMath.multiply(left[row], right[row]);
        }
    }

    /** Appends zeros. */
    public static void shift(long[] digits, int places, int rows) {
        long factor = UnscaledMath.powerOfTen(places);
        for (int row = 0; places > 0 && row < rows; row++) {
            digits[row] = UnscaledMath.multiply(digits[row], factor);
        }
    }

    /**
     * Gives 1 where a comparison holds, and otherwise 0.
     *
     * @param outcomes has bit 0 set if it holds for less, bit 1 for equal, and bit 2 for greater
     */
    public static void compare(long[] left, long[] right, int outcomes, int rows) {
        for (int row = 0; row < rows; row++) {
            long first = left[row];
            long second = right[row];
            int outcome = (first >= second ? 1 : 0) + (first > second ? 1 : 0);
            left[row] = first == OVERFLOW || second == OVERFLOW ? OVERFLOW : outcomes >> outcome & 1;
        }
    }
}

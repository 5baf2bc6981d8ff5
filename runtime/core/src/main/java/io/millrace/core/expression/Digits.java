package io.millrace.core.expression;

import io.millrace.api.data.DataType;

/**
 * Arithmetic on the digits of exact numbers, for as long as they fit a long. Whatever does not is {@link #TOO_MANY},
 * which every method passes on, and which sends that one row to {@link BigDecimal}.
 */
final class Digits {
    static final long TOO_MANY = Long.MIN_VALUE;
    private static final long[] POWERS_OF_TEN = new long[DataType.MAX_ENCODED_PRECISION + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private Digits() {}

    static long powerOfTen(int exponent) {
        return exponent < POWERS_OF_TEN.length ? POWERS_OF_TEN[exponent] : TOO_MANY;
    }

    static long add(long left, long right) {
        long sum = left + right;
        boolean overflowed = ((left ^ sum) & (right ^ sum)) < 0;
        return left == TOO_MANY || right == TOO_MANY || overflowed ? TOO_MANY : sum;
    }

    static long multiply(long left, long right) {
        long product = left * right;
        boolean overflowed = Math.multiplyHigh(left, right) != product >> (Long.SIZE - 1);
        return left == TOO_MANY || right == TOO_MANY || overflowed ? TOO_MANY : product;
    }

    /** Appends zeros. */
    static long shift(long digits, int places) {
        return places == 0 ? digits : multiply(digits, powerOfTen(places));
    }

    /** Divides by a number that is not zero, with halves rounded away from zero. */
    static long divide(long dividend, long divisor) {
        if (dividend == TOO_MANY || divisor == TOO_MANY) {
            return TOO_MANY;
        }
        long rest = Math.abs(dividend % divisor);
        int away = rest >= Math.abs(divisor) - rest ? Long.signum(dividend) * Long.signum(divisor) : 0;
        return dividend / divisor + away;
    }

    /** As {@link #divide(long, long)}, to more places. It takes two steps, since the shifted dividend seldom fits. */
    static long divide(long dividend, long divisor, int places) {
        if (dividend == TOO_MANY || divisor == TOO_MANY) {
            return TOO_MANY;
        }
        return add(shift(dividend / divisor, places), divide(shift(dividend % divisor, places), divisor));
    }
}

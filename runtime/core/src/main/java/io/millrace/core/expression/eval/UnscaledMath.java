package io.millrace.core.expression.eval;

import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.DataType;

/**
 * Fast arithmetic on the unscaled values of decimals that fit a long. A result that does not fit is {@link #OVERFLOW},
 * which every method propagates; the caller then computes that row with {@link BigDecimal}.
 */
public final class UnscaledMath {
    public static final long OVERFLOW = ColumnArrays.NONE;
    private static final long[] POWERS_OF_TEN = new long[DataType.MAX_ENCODED_PRECISION + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private UnscaledMath() {}

    public static long powerOfTen(int exponent) {
        return exponent < POWERS_OF_TEN.length ? POWERS_OF_TEN[exponent] : OVERFLOW;
    }

    public static long add(long left, long right) {
        long sum = left + right;
        boolean overflowed = ((left ^ sum) & (right ^ sum)) < 0;
        return left == OVERFLOW || right == OVERFLOW || overflowed ? OVERFLOW : sum;
    }

    public static long multiply(long left, long right) {
        long product = left * right;
        boolean overflowed = Math.multiplyHigh(left, right) != product >> (Long.SIZE - 1);
        return left == OVERFLOW || right == OVERFLOW || overflowed ? OVERFLOW : product;
    }

    /** Appends zeros. */
    public static long shift(long digits, int places) {
        return places == 0 ? digits : multiply(digits, powerOfTen(places));
    }

    /** Divides by a number that is not zero, with halves rounded away from zero. */
    public static long divide(long dividend, long divisor) {
        if (dividend == OVERFLOW || divisor == OVERFLOW) {
            return OVERFLOW;
        }
        long rest = Math.abs(dividend % divisor);
        int away = rest >= Math.abs(divisor) - rest ? Long.signum(dividend) * Long.signum(divisor) : 0;
        return dividend / divisor + away;
    }

    /** As {@link #divide(long, long)}, to more places. It takes two steps, since the shifted dividend seldom fits. */
    public static long divide(long dividend, long divisor, int places) {
        if (dividend == OVERFLOW || divisor == OVERFLOW) {
            return OVERFLOW;
        }
        return add(shift(dividend / divisor, places), divide(shift(dividend % divisor, places), divisor));
    }
}

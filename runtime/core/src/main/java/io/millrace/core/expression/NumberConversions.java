package io.millrace.core.expression;

import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.core.expression.eval.ColumnMath;
import io.millrace.core.expression.eval.ColumnOperation;
import io.millrace.core.expression.eval.RowOperation;
import io.millrace.core.expression.eval.UnscaledMath;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Implements the casts and implicit conversions of expressions between numeric types and booleans. */
final class NumberConversions {
    /** Unscaled values below this are exact as a double, and convert back unchanged. */
    private static final long SAFE_IN_DOUBLE = 1_000_000_000_000_000L;

    private NumberConversions() {}

    /** Rounds half up where the target has fewer places. */
    static RowOperation rounding(DataType from, DataType to) {
        if (from.kind() == Kind.BOOLEAN) {
            return to.kind() == Kind.DOUBLE
                    ? row -> row.setReal((double) -row.encoded(0))
                    : row -> row.setExact(BigDecimal.valueOf(-row.encoded(0)));
        }
        if (from.kind() == Kind.DOUBLE) {
            return to.kind() == Kind.BOOLEAN
                    ? row -> row.setBoolean(row.real(0) != 0)
                    : row -> row.setExact(decimal(row.real(0)).setScale(to.scale(), RoundingMode.HALF_UP));
        }
        return switch (to.kind()) {
            case BOOLEAN -> row -> row.setBoolean(row.digits(0) != 0);
            case DOUBLE -> toDouble(from, true);
            default -> rescale(from, to, true);
        };
    }

    /** Converts from an int, long or decimal, and fails for a value that the target type would change. */
    static RowOperation lossless(DataType from, DataType to) {
        return to.kind() == Kind.DOUBLE ? toDouble(from, false) : rescale(from, to, false);
    }

    /** Returns the digits that the double prints as. */
    static BigDecimal decimal(double value) {
        if (!Double.isFinite(value)) {
            throw new ValueException("It is not a finite number.");
        }
        return BigDecimal.valueOf(value);
    }

    private static RowOperation toDouble(DataType from, boolean mayRound) {
        long unit = UnscaledMath.powerOfTen(from.scale());
        return row -> {
            long digits = row.digits(0);
            if (unit != UnscaledMath.OVERFLOW && digits > -SAFE_IN_DOUBLE && digits < SAFE_IN_DOUBLE) {
                row.setReal((double) digits / (double) unit);
                return;
            }
            BigDecimal exact = row.exact(0);
            double real = exact.doubleValue();
            if (!mayRound && decimal(real).compareTo(exact) != 0) {
                throw new ValueException("A double cannot keep all its digits. Cast with (DT_R8) to round it.");
            }
            row.setReal(real);
        };
    }

    private static RowOperation rescale(DataType from, DataType to, boolean mayRound) {
        int added = to.scale() - from.scale();
        if (added >= 0) {
            ColumnOperation shift = (digits, unused, rows) -> ColumnMath.shift(digits, added, rows);
            return shift.orElse(row -> row.setExact(row.exact(0).setScale(to.scale(), RoundingMode.UNNECESSARY)));
        }
        long unit = UnscaledMath.powerOfTen(-added);
        return row -> {
            long digits = row.digits(0);
            long result = UnscaledMath.divide(digits, unit);
            if (result != UnscaledMath.OVERFLOW && (mayRound || digits % unit == 0)) {
                row.setDigits(result);
            } else {
                row.setExact(mayRound ? row.exact(0).setScale(to.scale(), RoundingMode.HALF_UP) : row.exact(0));
            }
        };
    }
}

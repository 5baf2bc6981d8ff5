package io.millrace.core.expression;

import io.millrace.api.data.DataType;
import io.millrace.core.expression.eval.CallSite;
import io.millrace.core.expression.eval.ColumnMath;
import io.millrace.core.expression.eval.ColumnOperation;
import io.millrace.core.expression.eval.Term;
import io.millrace.core.expression.eval.UnscaledMath;
import io.millrace.core.expression.syntax.Operator;
import java.math.RoundingMode;
import java.util.List;

/**
 * Implements {@code + - * /} of expressions where at least one operand is a decimal, and derives the result's precision
 * and scale. Only division rounds.
 */
final class DecimalArithmetic {
    private static final int MIN_QUOTIENT_SCALE = 10;

    private DecimalArithmetic() {}

    static Term of(Operator operator, Term left, Term right, CallSite site) {
        return switch (operator) {
            case MULTIPLY -> product(left, right, site);
            case DIVIDE -> quotient(left, right, site);
            default -> sum(left, right, operator == Operator.SUBTRACT, site);
        };
    }

    private static Term sum(Term left, Term right, boolean subtract, CallSite site) {
        int scale = Math.max(left.type().scale(), right.type().scale());
        int wholeDigits = Math.max(TypeRules.wholeDigits(left.type()), TypeRules.wholeDigits(right.type())) + 1;
        int leftShift = scale - left.type().scale();
        int rightShift = scale - right.type().scale();
        ColumnOperation digits = (first, second, rows) -> {
            ColumnMath.shift(first, leftShift, rows);
            ColumnMath.shift(second, rightShift, rows);
            if (subtract) {
                ColumnMath.subtract(first, second, rows);
            } else {
                ColumnMath.add(first, second, rows);
            }
        };
        return site.apply(
                TypeRules.decimal(wholeDigits, scale),
                List.of(left, right),
                digits.orElse(row ->
                        row.setExact(row.exact(0).add(subtract ? row.exact(1).negate() : row.exact(1)))));
    }

    private static Term product(Term left, Term right, CallSite site) {
        int scale = left.type().scale() + right.type().scale();
        if (scale > DataType.MAX_PRECISION) {
            throw site.error("This product would have " + scale + " digits after the point, and a decimal has at most"
                    + " 38. Cast a factor to fewer, as in (DT_NUMERIC,18,6), or to (DT_R8).");
        }
        int wholeDigits = TypeRules.wholeDigits(left.type()) + TypeRules.wholeDigits(right.type());
        ColumnOperation digits = ColumnMath::multiply;
        return site.apply(
                TypeRules.decimal(wholeDigits, scale),
                List.of(left, right),
                digits.orElse(row -> row.setExact(row.exact(0).multiply(row.exact(1)))));
    }

    private static Term quotient(Term left, Term right, CallSite site) {
        int scale = Math.max(MIN_QUOTIENT_SCALE, left.type().scale());
        int wholeDigits = TypeRules.wholeDigits(left.type()) + right.type().scale();
        int places = scale - left.type().scale() + right.type().scale();
        return site.apply(TypeRules.decimal(wholeDigits, scale), List.of(left, right), row -> {
            long divisor = row.digits(1);
            if (divisor == 0) {
                throw ArithmeticOperators.divisionByZero();
            }
            long quotient = UnscaledMath.divide(row.digits(0), divisor, places);
            if (quotient == UnscaledMath.OVERFLOW) {
                row.setExact(row.exact(0).divide(row.exact(1), scale, RoundingMode.HALF_UP));
            } else {
                row.setDigits(quotient);
            }
        });
    }
}

package io.millrace.core.expression;

import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.core.expression.eval.CallSite;
import io.millrace.core.expression.eval.ColumnMath;
import io.millrace.core.expression.eval.ColumnOperation;
import io.millrace.core.expression.eval.OperandCursor;
import io.millrace.core.expression.eval.RowOperation;
import io.millrace.core.expression.eval.Term;
import io.millrace.core.expression.eval.UnscaledMath;
import io.millrace.core.expression.syntax.ExpressionException;
import io.millrace.core.expression.syntax.Operator;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * Type-checks and implements the arithmetic and bitwise operators of expressions. Overflow is an error, and never wraps
 * around.
 */
final class ArithmeticOperators {
    private ArithmeticOperators() {}

    static Term of(Operator operator, Term left, Term right, CallSite site) {
        DataType type = TypeRules.common(left.type(), right.type());
        if (type == null || !TypeRules.isNumber(type)) {
            throw mismatch(site, left.type(), right.type());
        }
        if (TypeRules.isWhole(type)) {
            return site.apply(type, List.of(left, right), whole(operator));
        }
        if (operator != Operator.ADD
                && operator != Operator.SUBTRACT
                && operator != Operator.MULTIPLY
                && operator != Operator.DIVIDE) {
            throw needsWhole(site, TypeRules.isWhole(left.type()) ? right : left);
        }
        if (type.kind() == Kind.DECIMAL) {
            return DecimalArithmetic.of(operator, left, right, site);
        }
        List<Term> operands = List.of(
                Conversions.convert(left, type, site.offset()), Conversions.convert(right, type, site.offset()));
        return site.apply(type, operands, real(operator));
    }

    static Term negate(Term operand, CallSite site) {
        if (!TypeRules.isNumber(operand.type())) {
            throw site.error("- needs a number, not " + operand.type() + ". Cast it, as in (DT_I4)value.");
        }
        return site.apply(
                operand.type(),
                operand,
                operand.is(Kind.DOUBLE) ? row -> row.setReal(0 - row.real(0)) : ArithmeticOperators::negateExact);
    }

    static void negateExact(OperandCursor row) {
        long digits = row.digits(0);
        if (digits == UnscaledMath.OVERFLOW) {
            row.setExact(row.exact(0).negate());
        } else {
            row.setDigits(-digits);
        }
    }

    /**
     * Implements {@code ~}. {@code unsignedBits} is the width of an unsigned operand, whose higher bits stay clear, or
     * else 0.
     */
    static Term complement(Term operand, int unsignedBits, CallSite site) {
        if (!TypeRules.isWhole(operand.type())) {
            throw needsWhole(site, operand);
        }
        if (unsignedBits == Long.SIZE) {
            throw site.error("~ of an unsigned 64-bit number does not fit long. Cast it with (DT_I8) first.");
        }
        long mask = unsignedBits == 0 ? -1 : (1L << unsignedBits) - 1;
        return site.apply(operand.type(), operand, row -> row.setEncoded(row.encoded(0) ^ mask));
    }

    static ExpressionException mismatch(CallSite site, DataType left, DataType right) {
        String advice = "It needs numbers.";
        if (left.kind() == Kind.TEXT || right.kind() == Kind.TEXT) {
            advice = "To calculate, cast the text, as in (DT_I4)value."
                    + (site.label().equals("+") ? " To join, use CONCAT(a, b) or cast with (DT_WSTR,50)." : "");
        } else if (TypeRules.hasDate(left) || TypeRules.hasDate(right)) {
            advice = "For dates, use DATEADD or DATEDIFF.";
        }
        return site.error(site.label() + " cannot combine " + left + " and " + right + ". " + advice);
    }

    static ValueException divisionByZero() {
        return new ValueException("Division by zero has no result. Test first, as in b == 0 ? 0 : a / b.");
    }

    private static ExpressionException needsWhole(CallSite site, Term operand) {
        return site.error(site.label() + " needs whole numbers, not " + operand.type() + ". Cast with (DT_I8).");
    }

    private static RowOperation whole(Operator operator) {
        return switch (operator) {
            case ADD -> exactly(ColumnMath::add, Math::addExact);
            case SUBTRACT -> exactly(ColumnMath::subtract, Math::subtractExact);
            case MULTIPLY -> exactly(ColumnMath::multiply, Math::multiplyExact);
            case DIVIDE ->
                row -> row.setEncoded(
                        divisor(row) == -1 ? Math.negateExact(row.encoded(0)) : row.encoded(0) / row.encoded(1));
            case REMAINDER -> row -> row.setEncoded(row.encoded(0) % divisor(row));
            case BIT_AND -> row -> row.setEncoded(row.encoded(0) & row.encoded(1));
            case BIT_OR -> row -> row.setEncoded(row.encoded(0) | row.encoded(1));
            case BIT_XOR -> row -> row.setEncoded(row.encoded(0) ^ row.encoded(1));
            default -> throw new IllegalArgumentException(operator.name());
        };
    }

    private static RowOperation exactly(ColumnOperation columns, LongBinaryOperator values) {
        return columns.orElse(row -> row.setEncoded(values.applyAsLong(row.encoded(0), row.encoded(1))));
    }

    private static long divisor(OperandCursor row) {
        long divisor = row.encoded(1);
        if (divisor == 0) {
            throw divisionByZero();
        }
        return divisor;
    }

    private static RowOperation real(Operator operator) {
        return switch (operator) {
            case ADD -> row -> row.setReal(row.real(0) + row.real(1));
            case SUBTRACT -> row -> row.setReal(row.real(0) - row.real(1));
            case MULTIPLY -> row -> row.setReal(row.real(0) * row.real(1));
            case DIVIDE ->
                row -> {
                    if (row.real(1) == 0) {
                        throw divisionByZero();
                    }
                    row.setReal(row.real(0) / row.real(1));
                };
            default -> throw new IllegalArgumentException(operator.name());
        };
    }
}

package io.millrace.core.expression;

import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.core.expression.eval.CallSite;
import io.millrace.core.expression.eval.ColumnMath;
import io.millrace.core.expression.eval.ColumnOperation;
import io.millrace.core.expression.eval.RowOperation;
import io.millrace.core.expression.eval.Term;
import io.millrace.core.expression.syntax.CastTarget;
import io.millrace.core.expression.syntax.Operator;
import java.time.OffsetDateTime;
import java.util.List;

/** Type-checks and implements the six comparison operators of expressions, for two values that have a common type. */
final class ComparisonOperators {
    private final boolean whenLess;
    private final boolean whenEqual;
    private final boolean whenGreater;

    private ComparisonOperators(Operator operator) {
        whenLess = operator == Operator.LESS || operator == Operator.AT_MOST || operator == Operator.UNEQUAL;
        whenEqual = operator == Operator.EQUAL || operator == Operator.AT_MOST || operator == Operator.AT_LEAST;
        whenGreater = operator == Operator.GREATER || operator == Operator.AT_LEAST || operator == Operator.UNEQUAL;
    }

    static Term of(Operator operator, Term left, Term right, CallSite site) {
        DataType type = TypeRules.common(left.type(), right.type());
        if (type == null) {
            DataType wanted = left.is(Kind.TEXT) ? right.type() : left.type();
            boolean castable = Conversions.exists(left.type(), right.type());
            throw site.error(site.label() + " cannot compare " + left.type() + " with " + right.type() + "."
                    + (castable ? " Cast one side, as in " + CastTarget.castSyntax(wanted) + "value." : ""));
        }
        ComparisonOperators comparison = new ComparisonOperators(operator);
        if (TypeRules.isExact(type)) {
            return site.apply(DataType.BOOLEAN, List.of(left, right), comparison.exact(left.type(), right.type()));
        }
        List<Term> operands = List.of(
                Conversions.convert(left, type, site.offset()), Conversions.convert(right, type, site.offset()));
        return site.apply(DataType.BOOLEAN, operands, comparison.sameType(type));
    }

    private boolean holds(int order) {
        return order < 0 ? whenLess : order == 0 ? whenEqual : whenGreater;
    }

    private RowOperation exact(DataType left, DataType right) {
        return ofLongs(Math.max(0, right.scale() - left.scale()), Math.max(0, left.scale() - right.scale()))
                .orElse(row -> row.setBoolean(holds(row.exact(0).compareTo(row.exact(1)))));
    }

    private ColumnOperation ofLongs(int leftShift, int rightShift) {
        int outcomes = (whenLess ? 1 : 0) | (whenEqual ? 2 : 0) | (whenGreater ? 4 : 0);
        return (left, right, rows) -> {
            ColumnMath.shift(left, leftShift, rows);
            ColumnMath.shift(right, rightShift, rows);
            ColumnMath.compare(left, right, outcomes, rows);
        };
    }

    private RowOperation sameType(DataType type) {
        return switch (type.kind()) {
            case TEXT, BYTES ->
                whenLess == whenGreater
                        ? row -> row.setBoolean(
                                row.column(0).equalsBytes(row.row(), row.column(1), row.row()) == whenEqual)
                        : row -> row.setBoolean(holds(row.column(0).compareBytes(row.row(), row.column(1), row.row())));
            // Adding zero turns -0.0 into 0.0.
            case DOUBLE -> row -> row.setBoolean(holds(Double.compare(row.real(0) + 0.0, row.real(1) + 0.0)));
            case TIMESTAMP_OFFSET ->
                row -> row.setBoolean(holds(OffsetDateTime.timeLineOrder()
                        .compare((OffsetDateTime) row.object(0), (OffsetDateTime) row.object(1))));
            case UUID ->
                row -> row.setBoolean(
                        holds(row.object(0).toString().compareTo(row.object(1).toString())));
            default -> ofLongs(0, 0).orElse(row -> row.setBoolean(holds(Long.compare(row.encoded(0), row.encoded(1)))));
        };
    }
}

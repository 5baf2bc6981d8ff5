package io.millrace.designer.editor;

import io.millrace.api.MillraceException;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Value;
import io.millrace.core.expression.Expressions;
import io.millrace.core.variable.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What an expression may read, and must give.
 *
 * @param wanted null where any type will do
 */
record ExpressionSubject(
        Scope scope, Schema columns, @Nullable DataType wanted) {
    /** Words the value or, where rows decide it, the type; or throws {@link MillraceException}. */
    String preview(String expression) {
        if (columns.size() > 0) {
            return "Gives a value of type "
                    + Expressions.compile(expression, columns, scope).type() + " for each row.";
        }
        Value value = wanted == null
                ? Expressions.evaluate(expression, scope)
                : Expressions.evaluate(expression, scope, wanted);
        return "= " + Expressions.display(value);
    }
}

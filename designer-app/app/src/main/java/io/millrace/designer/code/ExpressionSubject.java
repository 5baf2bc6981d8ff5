package io.millrace.designer.code;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.core.variable.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What an expression may read, and must give.
 *
 * @param wanted null where any type will do
 * @param assignment whether the text starts with a variable and {@code =}; that variable's type is then the wanted one
 */
public record ExpressionSubject(
        Scope scope, Schema columns, @Nullable DataType wanted, boolean assignment) {
    public ExpressionSubject(Scope scope, Schema columns, @Nullable DataType wanted) {
        this(scope, columns, wanted, false);
    }

    /** Returns the subject of a text such as {@code @Count = @Count + 1}. */
    public static ExpressionSubject ofAssignment(Scope scope) {
        return new ExpressionSubject(scope, Schema.EMPTY, null, true);
    }
}

package io.millrace.designer.code;

import io.millrace.api.MillraceException;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Value;
import io.millrace.core.expression.ExpressionException;
import io.millrace.core.expression.Expressions;
import io.millrace.core.expression.SpanKind;
import io.millrace.core.secret.Secrets;
import io.millrace.core.variable.Cell;
import io.millrace.core.variable.ParsedAssignment;
import io.millrace.core.variable.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What an expression comes to: its value, its type or its error. It never shows a secret.
 *
 * @param offset the index of the character at fault, or -1
 */
record Verdict(String message, boolean isError, int offset) {
    private static final int LONGEST_VALUE = 300;

    /** Judges a text. Slow, since it computes it. */
    static Verdict on(String text, ExpressionSubject subject) {
        Secrets secrets = subject.scope().ground().secrets();
        try {
            return new Verdict(text.isBlank() ? "" : describe(text, subject), false, -1);
        } catch (MillraceException e) {
            return new Verdict(
                    secrets.mask(e.getMessage()),
                    true,
                    e instanceof ExpressionException located ? located.offset() : -1);
        }
    }

    private static String describe(String text, ExpressionSubject subject) {
        Scope scope = subject.scope();
        if (subject.assignment()) {
            ParsedAssignment parsed = ParsedAssignment.of(text);
            Cell target = parsed.target(scope);
            ExpressionSubject rightSide =
                    new ExpressionSubject(scope, Schema.EMPTY, target.type().dataType());
            return target.name() + " " + describe(parsed.expression(), rightSide);
        }
        DataType wanted = subject.wanted();
        DataType type = (wanted == null
                        ? Expressions.compile(text, subject.columns(), scope)
                        : Expressions.compile(text, subject.columns(), scope, wanted))
                .type();
        if (Expressions.spans(text).stream().anyMatch(span -> span.kind() == SpanKind.COLUMN)) {
            return "Gives a value of type " + type + " for each row.";
        }
        return "= " + value(text, scope, wanted) + "   (" + type + ")";
    }

    private static String value(String text, Scope scope, @Nullable DataType wanted) {
        if (Expressions.variablesIn(text).stream().anyMatch(name -> holdsSecret(name, scope))) {
            return Secrets.MASK;
        }
        try {
            String shown = scope.ground().secrets().mask(Expressions.display(scope.evaluate(text, wanted)));
            return shown.length() > LONGEST_VALUE ? shown.substring(0, LONGEST_VALUE) + "..." : shown;
        } catch (MillraceException e) {
            if (scope.isUnsettled(text)) {
                return "known only in the run. With the starting values: " + e.getMessage();
            }
            throw e;
        }
    }

    /** Before a run a sensitive parameter holds the mask, from which nothing true can be computed. */
    private static boolean holdsSecret(String variable, Scope scope) {
        return scope.find(variable).map(Value::object).orElse("") instanceof String text
                && (text.contains(Secrets.MASK) || scope.ground().secrets().isIn(text));
    }
}

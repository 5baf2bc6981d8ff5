package io.millrace.api.flow;

import io.millrace.api.Problems;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Variables;
import io.millrace.api.setting.Expression;
import java.util.Optional;

/**
 * What a component knows before any row moves. Millrace implements it.
 *
 * <p>Planning runs on every edit in the designer and again when the data flow starts, so it opens no file or
 * connection. A plan made while an error was reported is never run.
 */
public interface PlanContext {
    /** The columns that arrive; none for a source. */
    Schema input();

    /** The parameters and variables as they were when the data flow started. */
    Variables variables();

    /** For problems that depend on the input's columns. */
    Problems problems();

    /**
     * Checks and compiles an expression of the settings against some columns. If it is wrong, the problem is reported at
     * its setting and character, and the result is empty.
     */
    Optional<CompiledExpression> compile(Expression expression, Schema columns);

    /** As {@link #compile(Expression, Schema)}, for an expression that must give a type without a cast. */
    Optional<CompiledExpression> compile(Expression expression, Schema columns, DataType type);
}

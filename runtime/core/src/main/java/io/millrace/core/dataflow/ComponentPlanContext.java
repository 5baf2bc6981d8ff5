package io.millrace.core.dataflow;

import io.millrace.api.Problems;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Variables;
import io.millrace.api.flow.CompiledExpression;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.setting.Expression;
import io.millrace.core.configure.ConfiguredStep;
import io.millrace.core.expression.ExpressionException;
import io.millrace.core.expression.Expressions;
import java.util.Optional;
import java.util.function.Supplier;

/** What one component sees while it plans. */
record ComponentPlanContext(ConfiguredStep component, Schema input, Variables variables) implements PlanContext {
    @Override
    public Problems problems() {
        return component.problems();
    }

    @Override
    public Optional<CompiledExpression> compile(Expression expression, Schema columns) {
        return reporting(expression, () -> Expressions.compile(expression.text(), columns, variables));
    }

    @Override
    public Optional<CompiledExpression> compile(Expression expression, Schema columns, DataType type) {
        return reporting(expression, () -> Expressions.compile(expression.text(), columns, variables, type));
    }

    private Optional<CompiledExpression> reporting(Expression expression, Supplier<CompiledExpression> compiler) {
        try {
            return Optional.of(compiler.get());
        } catch (ExpressionException e) {
            problems().error(component.settings().settingOf(expression), e.getMessage());
            return Optional.empty();
        }
    }
}

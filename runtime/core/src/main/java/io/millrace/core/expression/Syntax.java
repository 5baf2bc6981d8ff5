package io.millrace.core.expression;

import io.millrace.api.data.Value;
import java.util.List;

/**
 * A parsed expression. Runs of operators and ladders of conditions are lists rather than nested pairs, so that their
 * length never deepens the stack.
 */
sealed interface Syntax {
    /** Returns the index in the text at which it starts. */
    int offset();

    /** A constant. {@code unsignedBits} is the width of a number with the suffix U, and otherwise 0. */
    record Literal(int offset, Value value, int unsignedBits) implements Syntax {}

    record ColumnReference(int offset, String name) implements Syntax {}

    record VariableReference(int offset, String name) implements Syntax {}

    record Prefix(int offset, String symbol, Syntax operand) implements Syntax {}

    record Cast(int offset, CastTarget target, Syntax operand) implements Syntax {}

    record Invocation(int offset, String name, List<Syntax> arguments) implements Syntax {}

    /** Operators that apply from left to right. */
    record Chain(int offset, Syntax first, List<Link> links) implements Syntax {}

    /** The ladder {@code a ? b : c ? d : e}, which has one result more than it has conditions. */
    record Conditional(int offset, List<Syntax> conditions, List<Syntax> results) implements Syntax {}

    /** An operator of a chain, and what stands on its right. */
    record Link(int offset, Operator operator, Syntax operand) {}
}

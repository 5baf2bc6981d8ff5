package io.millrace.core.expression;

/** What an operator, cast or function does with one row. A result that is not set is null. */
@FunctionalInterface
interface Operation {
    /** Throws {@link ValueException} for operands that have no result. */
    void apply(Cursor row);
}

/**
 * The expression language. {@code Lexer} and {@code Parser} turn text into {@code Syntax}, {@code Checker} turns that
 * into typed {@code Term}s, and a term's evaluator computes a column at a time. A single value is a batch of one row.
 */
@NullMarked
package io.millrace.core.expression;

import org.jspecify.annotations.NullMarked;

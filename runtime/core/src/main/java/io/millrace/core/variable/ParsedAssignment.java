package io.millrace.core.variable;

import io.millrace.api.MillraceException;
import io.millrace.api.data.Variables;
import io.millrace.core.expression.Expressions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An assignment such as {@code @Count = @Count + 1}, split into its target variable and its expression.
 *
 * @param expression the right-hand side, padded with leading spaces so that error positions match the original text
 * @param adds whether the expression only adds to the variable or subtracts from it
 */
public record ParsedAssignment(String variable, String expression, boolean adds) {
    private static final int MAX_CACHE_ENTRIES = 512;
    private static final int MAX_CACHED_LENGTH = 1_000;

    // A loop makes the same few assignments in every pass.
    private static final Map<String, ParsedAssignment> CACHE = new ConcurrentHashMap<>();

    private static final Pattern TARGET =
            Pattern.compile("\\s*@(?:\\[([^\\]]+)]|([\\p{L}_][\\p{L}\\p{N}_@$#]*))\\s*=(?!=)");

    /** Splits an assignment, or throws {@link MillraceException}. */
    public static ParsedAssignment of(String text) {
        if (CACHE.size() >= MAX_CACHE_ENTRIES) {
            CACHE.clear();
        }
        return text.length() > MAX_CACHED_LENGTH ? parse(text) : CACHE.computeIfAbsent(text, ParsedAssignment::parse);
    }

    private static ParsedAssignment parse(String text) {
        Matcher target = TARGET.matcher(text);
        if (!target.lookingAt()) {
            throw new MillraceException("Write a variable, one = and an expression, as in @Count = @Count + 1.");
        }
        String variable = target.group(1) != null ? target.group(1) : target.group(2);
        String expression = " ".repeat(target.end()) + text.substring(target.end());
        return new ParsedAssignment(variable, expression, addsTo(variable, expression));
    }

    private static boolean addsTo(String variable, String expression) {
        try {
            return Expressions.addsTo(expression, Variables.fullName(variable));
        } catch (MillraceException e) {
            // Checking or computing the expression reports it.
            return false;
        }
    }

    /** Returns the variable's cell, or throws if an expression cannot be put there. */
    public VariableCell target(VariableScope scope) {
        VariableCell cell = scope.writable(variable);
        if (cell.type().isTable()) {
            throw new MillraceException(cell.name() + " is a table, which an expression cannot set.");
        }
        return cell;
    }
}

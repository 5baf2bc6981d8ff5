package io.millrace.core.expression.regex;

/** Tests text against one regular expression. Not thread-safe. */
@FunctionalInterface
public interface ByteMatcher {
    /** Takes valid UTF-8 at the start of an array. */
    boolean matches(byte[] utf8, int length);
}

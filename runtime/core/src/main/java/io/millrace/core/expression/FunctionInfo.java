package io.millrace.core.expression;

/** A function as an editor offers it: {@code LEFT}, {@code LEFT(text, count)} and a sentence. */
public record FunctionInfo(String name, String signature, String description) {}

package io.millrace.core.expression;

/** What a {@link Token} is. */
enum TokenType {
    NUMBER,
    TEXT,
    NAME,
    BRACKETED,
    VARIABLE,
    SYMBOL,
    INVALID,
    END
}

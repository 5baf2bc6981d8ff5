package io.millrace.core.expression;

/**
 * One word or sign of an expression.
 *
 * @param text without quotes, brackets and escapes; for an invalid token, what is wrong with it
 */
record Token(Type type, int start, int end, String text) {
    enum Type {
        NUMBER,
        TEXT,
        NAME,
        BRACKETED,
        VARIABLE,
        SYMBOL,
        INVALID,
        END
    }

    boolean is(String symbol) {
        return type == Type.SYMBOL && text.equals(symbol);
    }

    boolean isWord(String word) {
        return type == Type.NAME && text.equalsIgnoreCase(word);
    }
}

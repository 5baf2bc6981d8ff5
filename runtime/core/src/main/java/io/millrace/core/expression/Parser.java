package io.millrace.core.expression;

import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Value;
import io.millrace.api.data.ValueException;
import java.util.ArrayList;
import java.util.List;

/** Turns text into {@link Syntax} by recursive descent. */
final class Parser {
    static final int MOST_CHARACTERS = 100_000;
    static final int DEEPEST = 200;
    private static final int MOST_TYPE_DIGITS = 9;

    private final List<Token> tokens;
    private int at;
    private int depth;

    private Parser(List<Token> tokens) {
        this.tokens = tokens;
    }

    static Syntax parse(String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new ExpressionException(
                    MOST_CHARACTERS,
                    "An expression can have at most " + Wording.count(MOST_CHARACTERS, "character")
                            + ". Split it over several columns or variables.");
        }
        Parser parser = new Parser(Lexer.tokens(text));
        Syntax syntax = parser.expression();
        if (parser.peek().type() != TokenType.END) {
            throw parser.expected("an operator");
        }
        return syntax;
    }

    private Syntax expression() {
        Syntax last = chain(1);
        if (!peek().is("?")) {
            return last;
        }
        int offset = last.offset();
        List<Syntax> conditions = new ArrayList<>();
        List<Syntax> results = new ArrayList<>();
        descend();
        while (accept("?")) {
            conditions.add(last);
            results.add(expression());
            expect(":");
            last = chain(1);
        }
        depth--;
        results.add(last);
        return new Syntax.Conditional(offset, conditions, results);
    }

    private Syntax chain(int leastStrength) {
        descend();
        Syntax first = unary();
        List<Syntax.Link> links = new ArrayList<>();
        Operator operator = Operator.of(peek());
        while (operator != null && operator.strength() >= leastStrength) {
            links.add(new Syntax.Link(take().start(), operator, chain(operator.strength() + 1)));
            operator = Operator.of(peek());
        }
        depth--;
        return links.isEmpty() ? first : new Syntax.Chain(first.offset(), first, links);
    }

    private Syntax unary() {
        Token token = peek();
        if (token.is("-") && tokens.get(at + 1).type() == TokenType.NUMBER) {
            take();
            return NumberLiteral.read(take(), true);
        }
        if (accept("-") || accept("!") || accept("~")) {
            return new Syntax.Prefix(token.start(), token.text(), operand());
        }
        if (token.is("(") && startsCast()) {
            return new Syntax.Cast(token.start(), parenthesizedType(), operand());
        }
        return primary();
    }

    /** A column may be named {@code dt_start}, so an unknown name is a misspelt type only where no column can stand. */
    private boolean startsCast() {
        Token name = tokens.get(at + 1);
        if (name.type() != TokenType.NAME || !name.text().regionMatches(true, 0, "DT_", 0, 3)) {
            return false;
        }
        Token next = tokens.get(at + 2);
        if (CastTarget.isName(name.text()) || next.is(",")) {
            return true;
        }
        Token after = next.is(")") ? tokens.get(at + 3) : null;
        return after != null && (after.is("(") || (after.type() != TokenType.SYMBOL && after.type() != TokenType.END));
    }

    private Syntax operand() {
        descend();
        Syntax operand = unary();
        depth--;
        return operand;
    }

    private Syntax primary() {
        if (accept("(")) {
            Syntax inner = expression();
            expect(")");
            return inner;
        }
        return switch (peek().type()) {
            case NUMBER -> NumberLiteral.read(take(), false);
            case TEXT -> new Syntax.Literal(peek().start(), Value.text(take().text()), 0);
            case VARIABLE -> new Syntax.VariableReference(peek().start(), take().text());
            case BRACKETED -> column(take());
            case NAME -> named(take());
            case SYMBOL, INVALID, END -> throw expected("a value");
        };
    }

    private Syntax named(Token name) {
        if (name.isWord("TRUE") || name.isWord("FALSE")) {
            return new Syntax.Literal(name.start(), new Value(DataType.BOOLEAN, name.isWord("TRUE")), 0);
        }
        if (name.isWord("NULL")) {
            if (!peek().is("(")) {
                throw new ExpressionException(
                        name.start(), "NULL needs a type, as in NULL(DT_I4). To test for it, use ISNULL(value).");
            }
            return new Syntax.Literal(
                    name.start(), new Value(parenthesizedType().type(), null), 0);
        }
        if (!accept("(")) {
            return column(name);
        }
        List<Syntax> arguments = new ArrayList<>();
        if (!peek().is(")")) {
            do {
                arguments.add(expression());
            } while (accept(","));
        }
        expect(")");
        return new Syntax.Invocation(name.start(), name.text(), arguments);
    }

    private Syntax column(Token first) {
        if (!accept(".")) {
            return new Syntax.ColumnReference(first.start(), first.text());
        }
        if (peek().type() != TokenType.NAME && peek().type() != TokenType.BRACKETED) {
            throw expected("the rest of a column's name");
        }
        return new Syntax.ColumnReference(first.start(), first.text() + "." + take().text());
    }

    private CastTarget parenthesizedType() {
        expect("(");
        if (peek().type() != TokenType.NAME) {
            throw expected("a type such as DT_I4");
        }
        Token name = take();
        List<Integer> arguments = new ArrayList<>();
        while (accept(",")) {
            String digits = peek().text();
            if (peek().type() != TokenType.NUMBER
                    || digits.length() > MOST_TYPE_DIGITS
                    || !digits.chars().allMatch(Character::isDigit)) {
                throw expected("a whole number of up to " + MOST_TYPE_DIGITS + " digits");
            }
            arguments.add(Integer.parseInt(take().text()));
        }
        expect(")");
        try {
            return CastTarget.of(name.text(), arguments);
        } catch (ValueException e) {
            throw new ExpressionException(name.start(), e.getMessage());
        }
    }

    private void descend() {
        if (++depth > DEEPEST) {
            throw new ExpressionException(
                    peek().start(),
                    "An expression can be nested at most " + DEEPEST
                            + " levels deep. Split it over several columns or variables.");
        }
    }

    private Token peek() {
        return tokens.get(at);
    }

    private Token take() {
        return tokens.get(at++);
    }

    private boolean accept(String symbol) {
        boolean found = peek().is(symbol);
        if (found) {
            at++;
        }
        return found;
    }

    private void expect(String symbol) {
        if (!accept(symbol)) {
            throw expected(Wording.quote(symbol));
        }
    }

    private ExpressionException expected(String what) {
        Token found = peek();
        String message = switch (found.type()) {
            case INVALID -> found.text();
            case END -> at == 0 ? "The expression is empty." : "Expected " + what + ", but the expression ends.";
            default -> "Expected " + what + ", but found " + Wording.quote(found.text()) + ".";
        };
        return new ExpressionException(found.start(), message);
    }
}

package io.millrace.core.expression.regex;

import java.util.List;

/** A parsed regular expression, without its groups. */
sealed interface Node {
    /** One character of a set, given as pairs of first and last code point. */
    record Characters(List<Integer> ranges, boolean negated) implements Node {
        static final Characters ANY = new Characters(List.of(), true);

        boolean contains(int codePoint) {
            for (int i = 0; i < ranges.size(); i += 2) {
                if (codePoint >= ranges.get(i) && codePoint <= ranges.get(i + 1)) {
                    return !negated;
                }
            }
            return negated;
        }
    }

    record Sequence(List<Node> parts) implements Node {}

    record Alternatives(List<Node> options) implements Node {}

    record Repeat(Node body, int least, int most) implements Node {
        static final int UNLIMITED = -1;
    }

    /** The start or end of the text. */
    enum Anchor implements Node {
        START,
        END
    }
}

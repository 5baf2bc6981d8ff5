package io.millrace.core.expression.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.millrace.api.Wording;
import io.millrace.api.data.ValueException;

/** Compiles regular expressions. One that is wrong or too large is a {@link ValueException}. */
public final class Patterns {
    private Patterns() {}

    /** Returns a test for a match of the whole text, or else of any part. */
    public static ByteMatcher matcher(String pattern, boolean whole) {
        Pattern compiled = compile(pattern);
        return (utf8, length) -> {
            String text = new String(utf8, 0, length, UTF_8);
            return whole ? compiled.matches(text) : compiled.matcher(text).find();
        };
    }

    /** Returns a pattern that can find groups. */
    public static Pattern compile(String pattern) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new ValueException("The regular expression " + Wording.quote(pattern) + " is wrong: "
                    + e.getDescription() + ".");
        }
    }
}

package io.millrace.core.expression.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.millrace.api.data.ValueException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
    private static final String[] CHARACTERS = {"a", "b", "c", "1", " ", "\n", "-", "]", "é", "€", "😀"};

    @Property(tries = 3_000, seed = "1")
    void theAutomatonAgreesWithRe2j(@ForAll("patterns") String pattern, @ForAll("texts") List<String> texts) {
        assertThat(PatternParser.parse(pattern).tree()).isNotNull();
        assertAgreement(pattern, texts);
    }

    @Property(tries = 10_000, seed = "2")
    void junkIsRefusedOrMatchedAsRe2jDoes(@ForAll("junk") String pattern, @ForAll("texts") List<String> texts) {
        if (isValid(pattern)) {
            assertAgreement(pattern, texts);
        } else {
            assertThatThrownBy(() -> Regex.test(pattern, true)).isInstanceOf(ValueException.class);
        }
    }

    @Test
    void staysRightWhenItsTableOverflows() {
        Random random = new Random(3);
        List<String> texts = Stream.generate(() ->
                        random.ints(300, 'a', 'c').mapToObj(Character::toString).collect(Collectors.joining()))
                .limit(100)
                .toList();
        assertAgreement("[ab]*a[ab]{14}", texts);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a+)+b", "(a|aa)*b", "(?i)(a*)*b"})
    void finishesWhereBacktrackingWouldNot(String pattern) {
        assertThat(matches(Regex.test(pattern, true), "a".repeat(20_000))).isFalse();
    }

    @Test
    void nestedLoopsDoNotMultiplyTheStates() {
        assertThat(matches(Regex.test("(".repeat(60) + "a" + ")+".repeat(60), true), "aaa"))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "((a{1000}){1000}){1000}",
                "(a?){1000}",
                "(a{99})(?i){99}",
                "(a{99})\\Q\\E{99}",
                "([)]{99}[[:alpha:])]\\Q)\\E){99}"
            })
    void refusesAPatternThatExpandsTooFar(String pattern) {
        assertThatThrownBy(() -> Regex.compile(pattern)).hasMessageContaining("too large");
    }

    @Test
    void refusesDeepGroups() {
        assertThatThrownBy(() -> Regex.compile("(".repeat(5_000))).hasMessageContaining("too large");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a?){499}", "a{0,667}", "(?:a*){499}"})
    void runsTheLargestPatterns(String pattern) {
        assertThat(Regex.compile(pattern).matcher("aaa").matches()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(?i)\\x{1C80}", "(?i:[\\x{100}-\\x{2000}])", "(?si)\\Q\u1C88"})
    void refusesWhatRe2jCannotFold(String pattern) {
        assertThatThrownBy(() -> Regex.compile(pattern)).hasMessageContaining("U+1C80");
    }

    @Test
    void stopsASearchThatRereadsTheTextForEveryMatch() {
        Matcher matcher = Regex.compile("a*b|a|c{999}").matcher("a".repeat(100_000));
        assertThatThrownBy(() -> matcher.replaceAll("")).hasMessageContaining("too many steps");
    }

    @Test
    void refusesATextTooLongForThePattern() {
        assertThatThrownBy(() -> matches(Regex.test("a{1000}", false), "a".repeat(300_000)))
                .hasMessageContaining("too many steps");
    }

    @Provide
    Arbitrary<String> patterns() {
        return pattern(3);
    }

    @Provide
    Arbitrary<String> junk() {
        return joined(
                Arbitraries.of(
                        "a",
                        "b",
                        "1",
                        "é",
                        "(",
                        ")",
                        "(?:",
                        "(?i)",
                        "(?P<n>",
                        "[",
                        "[^",
                        "]",
                        "-",
                        "^",
                        "$",
                        "|",
                        "*",
                        "+",
                        "?",
                        "{",
                        "}",
                        "{2}",
                        "{0,1}",
                        "{2,1}",
                        "{01}",
                        "{1,",
                        ",",
                        "\\",
                        "\\d",
                        "\\W",
                        "\\b",
                        "\\Q",
                        "\\E",
                        "\\pL",
                        "\\x{61}",
                        "[:alpha:]",
                        "[:",
                        ":]",
                        ".",
                        " ",
                        "_"),
                7);
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return joined(Arbitraries.of(CHARACTERS), 4).list().ofSize(12);
    }

    private static Arbitrary<String> pattern(int depth) {
        Arbitrary<String> single = Arbitraries.of(
                "a", "b", "é", "😀", ".", "[ab]", "[^a ]", "[]a-c-]", "[à-€]", "[^é]", "\\d", "\\S", "[\\W1]", "[^\\s]",
                "\\n", "\\-", "^", "$");
        Arbitrary<String> atom = depth == 0
                ? single
                : Arbitraries.oneOf(single, pattern(depth - 1).map(inner -> "(" + inner + ")"));
        Arbitrary<String> repeat = Arbitraries.of("", "", "*", "+", "?", "*?", "{2}", "{0}", "{0,2}", "{2,}");
        Arbitrary<String> sequence = joined(Combinators.combine(atom, repeat).as(String::concat), 3);
        return sequence.list().ofMinSize(1).ofMaxSize(2).map(options -> String.join("|", options));
    }

    private static Arbitrary<String> joined(Arbitrary<String> parts, int most) {
        return parts.list().ofMaxSize(most).map(list -> String.join("", list));
    }

    private static void assertAgreement(String pattern, List<String> texts) {
        Pattern oracle = Pattern.compile(pattern);
        ByteMatcher whole = Regex.test(pattern, true);
        ByteMatcher part = Regex.test(pattern, false);
        for (String text : texts) {
            assertThat(matches(whole, text)).as("all of %s", text).isEqualTo(oracle.matches(text));
            assertThat(matches(part, text))
                    .as("part of %s", text)
                    .isEqualTo(oracle.matcher(text).find());
        }
    }

    private static boolean isValid(String pattern) {
        try {
            return Pattern.compile(pattern).groupCount() >= 0;
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    private static boolean matches(ByteMatcher matcher, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return matcher.matches(utf8, utf8.length);
    }
}

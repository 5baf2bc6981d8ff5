package io.millrace.control;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WildcardTest {
    @ParameterizedTest
    @CsvSource({
        "*.csv,A.CSV,true",
        "*.xls,a.xlsx,false",
        "*.*,README,true",
        "a?.txt,a\uD83D\uDE00.txt,true",
        "a?.txt,a.txt,false",
        "[a].txt,[a].txt,true",
        "\u00C4*,\u00E4b,true"
    })
    void matchesWholeNamesInAnyCase(String pattern, String name, boolean expected) {
        assertThat(new Wildcard(pattern).matches(name)).isEqualTo(expected);
    }

    @Property(seed = "1", tries = 2000)
    void agreesWithARegularExpression(
            @ForAll @Chars({'a', 'B', '*', '?'}) @StringLength(max = 6) String pattern,
            @ForAll @Chars({'A', 'b', '*'}) @StringLength(max = 6) String name) {
        assertThat(new Wildcard(pattern).matches(name))
                .isEqualTo(name.matches("(?i)" + pattern.replace("?", ".").replace("*", ".*")));
    }
}

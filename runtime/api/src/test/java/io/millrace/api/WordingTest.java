package io.millrace.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    @Test
    void quotesOnOneLine() {
        assertThat(Wording.quote("a\r\n\tb\0")).isEqualTo("\"a\\r\\n\\tb\\x0000\"");
    }

    @Test
    void shortensBetweenWholeCharacters() {
        assertThat(Wording.quote("😀".repeat(80))).isEqualTo("\"" + "😀".repeat(80) + "\"");
        assertThat(Wording.quote("😀".repeat(81))).isEqualTo("\"" + "😀".repeat(80) + "...\"");
    }

    @Test
    void counts() {
        assertThat(List.of(Wording.count(0, "row"), Wording.count(1, "row"), Wording.count(1200, "row")))
                .containsExactly("0 rows", "1 row", "1,200 rows");
    }

    @ParameterizedTest
    @CsvSource({"emial,email", "EMAIL,email", "order id,order_id", "quantit,quantity"})
    void offersTheNearestName(String wrong, String right) {
        assertThat(Wording.suggest(wrong, List.of("order_id", "email", "quantity")))
                .isEqualTo(" Did you mean \"" + right + "\"?");
    }

    @Test
    void listsTheChoicesWhenNoneIsNear() {
        assertThat(Wording.suggest("zebra", List.of("id", "name"))).isEqualTo(" Choose from \"id\", \"name\".");
        assertThat(Wording.suggest(
                        "zebra", IntStream.range(0, 20).mapToObj(i -> "c" + i).toList()))
                .endsWith("\"c11\" and others.");
        assertThat(Wording.suggest("zebra", List.of())).isEmpty();
    }
}

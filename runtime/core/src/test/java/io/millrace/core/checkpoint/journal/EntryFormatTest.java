package io.millrace.core.checkpoint.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.json.JsonDocument;
import io.millrace.core.json.JsonFields;
import io.millrace.core.json.JsonWriter;
import io.millrace.core.secret.SecretSubstitution;
import io.millrace.core.secret.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that the entries which are written without a JSON tree keep the journal's format. */
class EntryFormatTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "['began', [], [[0, 'System::StartTime', ['TIMESTAMP', '2024-03-05T10:15:30.250'], false, 0]]]",
                "['finished', [], [], false, false, false]",
                "['finished', ['Loop', '7', 'Add'], [[0, 'User::n', ['DECIMAL', '-6'], true, 13]], true, false, true]",
                "['passes', ['Loop'], 1, 7, [[0, 'User::s', ['TEXT', 'é\\n'], true, 3], [1, 'User::s', ['INT', '7'], false, 4]]]",
                "['passes', ['Loop'], 2, 2, [[0, 'User::t', ['table', ['a'], ['int'], [[['INT', '1']], [null]]], false, 1]]]"
            })
    void writesAStoredLineAsItWasRead(String quoted) {
        String line = quoted.replace('\'', '"');
        EntryFormat format =
                new EntryFormat(new ValueFormat(new SecretSubstitution(new Secrets(), name -> Optional.empty())));
        assertThat(format.lineOf(
                        format.read(JsonDocument.parse(line.getBytes(UTF_8)).root())))
                .isEqualTo(line);
    }

    @Test
    void quotesAnyTextAsTheJsonWriterDoes() {
        String alphabet = "ab ~\"\\/\n\0\u001f\u007fé\u2028\ud83d\ude00";
        Random random = new Random(22);
        for (int round = 0; round < 2_000; round++) {
            List<String> texts = Stream.generate(() -> random.ints(random.nextInt(4), 0, alphabet.length())
                            .collect(
                                    StringBuilder::new,
                                    (text, at) -> text.append(alphabet.charAt(at)),
                                    StringBuilder::append)
                            .toString())
                    .limit(random.nextInt(3))
                    .toList();
            assertThat(new JsonArrayBuilder().texts(texts).build())
                    .isEqualTo(JsonWriter.inline(JsonFields.list(JsonFields.toJson(texts, JsonFields::text))));
        }
    }
}

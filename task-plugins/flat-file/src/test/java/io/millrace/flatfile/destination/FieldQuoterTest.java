package io.millrace.flatfile.destination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Tests that a field is quoted exactly when it must be, wherever its special character lies and whatever follows it. */
class FieldQuoterTest {
    private static final List<String> SPECIALS = List.of(",", ";", "§", "¨", "\"", "\"\"", "\n", "\r", "\t", "-", "#");

    @Property(seed = "1", tries = 3000)
    void agreesWithQuotingAsText(@ForAll long seed) {
        Random random = new Random(seed);
        String separator = SPECIALS.get(random.nextInt(3));
        StringBuilder field = new StringBuilder("x".repeat(random.nextInt(80)));
        for (int count = random.nextInt(3); count > 0; count--) {
            field.insert(random.nextInt(field.length() + 1), SPECIALS.get(random.nextInt(SPECIALS.size())));
        }
        String text = field.toString();
        byte[] utf8 = text.getBytes(UTF_8);
        byte[] bytes = new byte[1 + 2 * utf8.length + 2 + 32];
        Arrays.fill(bytes, (byte) (random.nextBoolean() ? '"' : 'x'));
        System.arraycopy(utf8, 0, bytes, 1, utf8.length);
        Column column = LineFormatter.rowOf(List.of(text))[0];
        int[] ends = {1 + utf8.length};

        new FieldQuoter(separator.getBytes(UTF_8)).quoteClashes(column, 0, 1, bytes, new int[] {1}, ends);

        boolean quoted = text.isEmpty() || text.contains(separator) || text.matches("(?s).*[\"\r\n].*");
        assertThat(new String(bytes, 1, ends[0] - 1, UTF_8))
                .isEqualTo(quoted ? '"' + text.replace("\"", "\"\"") + '"' : text);
    }
}

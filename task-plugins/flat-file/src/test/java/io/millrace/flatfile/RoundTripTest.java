package io.millrace.flatfile;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.flatfile.destination.FlatFileDestination;
import io.millrace.testkit.Harness;
import io.millrace.toolkit.value.DecimalMark;
import io.millrace.toolkit.value.DeclaredColumn;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class RoundTripTest {
    private static final List<String> TYPES = List.of(
            "text",
            "text",
            "text",
            "text",
            "boolean",
            "int",
            "long",
            "double",
            "decimal(9,3)",
            "decimal(38,10)",
            "date",
            "time",
            "timestamp",
            "timestamp-offset",
            "uuid",
            "bytes");
    private static final List<String> PIECES = List.of(
            "a",
            " ",
            "\t",
            "\"",
            ",",
            ";",
            "|",
            "~",
            "\n",
            "\r",
            "\r\n",
            "é😀",
            "\uFEFF",
            "\u001A",
            "sep=",
            "0123456789");

    private Path folder;

    @BeforeProperty
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("millrace");
    }

    @AfterProperty
    void deleteFolder() throws IOException {
        Files.deleteIfExists(folder.resolve("in.csv"));
        Files.delete(folder);
    }

    @Property(seed = "1", tries = 150)
    void theSourceReadsWhatTheDestinationWrote(@ForAll long seed, @ForAll boolean header) throws IOException {
        Random random = new Random(seed);
        String[] columns = IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(i -> "c" + i + " " + pick(random, TYPES))
                .toArray(String[]::new);
        Schema schema = DeclaredColumn.schema(SourceFixture.columnsOf(columns));
        List<List<Object>> rows = new ArrayList<>();
        for (int count = random.nextInt(random.nextInt(10) == 0 ? 400 : 20); count > 0; count--) {
            rows.add(schema.fields().stream()
                    .map(field -> value(random, field.type()))
                    .toList());
        }
        String separator = pick(random, List.of(",", ";", "\t", " ", "-", "||", "~|~", "é"));
        String encoding = pick(random, List.of("UTF-8", "UTF-8", "UTF-16", "GB18030"));
        String settings = """
                {"path": "in.csv", "header": %s, "separator": %s, "encoding": "%s", "lineEnd": "%s"}
                """.formatted(
                        header, SourceFixture.json(separator), encoding, pick(random, List.of("lf", "crlf", "cr")));
        Harness harness = Harness.in(folder).input(schema, rows).batchRows(1 + random.nextInt(300));
        assertThat(harness.run(FlatFileDestination.class, settings).errors()).isEmpty();

        SourceFixture source = new SourceFixture(folder, Files.readAllBytes(folder.resolve("in.csv")))
                .columns(columns)
                .separator(separator)
                .encoding(encoding)
                .decimalMark(separator.equals(";") ? DecimalMark.POINT : DecimalMark.AUTO)
                .chunkBytes(1 + random.nextInt(200));

        boolean allText = schema.fields().stream()
                .allMatch(field -> Set.of(DataType.TEXT, DataType.BYTES).contains(field.type()));
        Object empty = schema.field(0).type().equals(DataType.TEXT) ? "" : new byte[0];
        // Only its quotes tell a row of nulls from an empty line, and in text they mean empty text.
        rows.replaceAll(row -> allText && row.stream().allMatch(Objects::isNull)
                ? Stream.concat(Stream.of(empty), row.stream().skip(1)).toList()
                : row);
        assertThat(arrays((header ? source : source.noHeader()).run().rows())).isDeepEqualTo(arrays(rows));
    }

    private static Object[][] arrays(List<List<Object>> rows) {
        return rows.stream().map(List::toArray).toArray(Object[][]::new);
    }

    private static Object value(Random random, DataType type) {
        if (random.nextInt(5) == 0) {
            return null;
        }
        LocalDateTime moment = LocalDate.of(1, 1, 1)
                .plusDays(random.nextInt(3_652_059))
                .atTime(LocalTime.ofNanoOfDay(100 * random.nextLong(864_000_000_000L)));
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        return switch (type.kind()) {
            case TEXT ->
                Stream.generate(() -> pick(random, PIECES))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining());
            case BOOLEAN -> random.nextBoolean();
            case INT -> (int) number;
            case LONG -> number;
            case DOUBLE -> Double.longBitsToDouble(random.nextLong());
            case DECIMAL ->
                new BigDecimal(
                        BigInteger.valueOf(number).pow(3).remainder(BigInteger.TEN.pow(type.precision())),
                        type.scale());
            case DATE -> moment.toLocalDate();
            case TIME -> moment.toLocalTime();
            case TIMESTAMP -> moment;
            case TIMESTAMP_OFFSET -> moment.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 48)));
            case UUID -> new UUID(number, random.nextLong());
            case BYTES -> Arrays.copyOf(BigInteger.valueOf(number).toByteArray(), random.nextInt(4));
        };
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

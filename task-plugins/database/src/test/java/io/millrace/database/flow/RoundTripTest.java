package io.millrace.database.flow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.testkit.Result;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/** Every type goes into a new table and comes back as it was, whatever the JVM's time zone. */
class RoundTripTest {
    private static final Schema ALL =
            Flows.schema("id int; b boolean; i int; l long; f double; m decimal(9,2); n decimal(15,15);"
                    + " o decimal(18,5); w decimal(38,10); z decimal(38,0); t text; d date; c time; s timestamp; x timestamp-offset;"
                    + " u uuid; y bytes");
    private static final List<String> ZONES = List.of("America/Sao_Paulo", "Europe/Berlin", "Pacific/Apia", "UTC");

    /** The ends of the range, the days that the calendar reform skipped, and times that the zones skipped or repeated. */
    private static final List<LocalDateTime> AWKWARD = Stream.of(
                    "0001-01-01T00:00",
                    "9999-12-31T23:59:59.999999",
                    "1582-10-10T12:00",
                    "1893-04-01T00:03",
                    "1969-12-31T23:59:59.5",
                    "2018-11-04T00:30",
                    "2024-03-31T02:30",
                    "2024-10-27T02:30",
                    "2011-12-30T10:00")
            .map(LocalDateTime::parse)
            .toList();

    private static final List<String> TEXTS = List.of(
            "", " a ", "007", "1e3", "\\N", "\\.", "tab\tline\r\n\\", "it's \"so\"", "Ünï 日本 \uD83D\uDE00", "NULL");

    @Property(tries = 4, seed = "5", shrinking = ShrinkingMode.OFF)
    void sqlite(@ForAll long seed) throws IOException {
        Path folder = Files.createTempDirectory("round-trip");
        try {
            check(Flows.on("sqlite", folder), seed);
        } finally {
            Files.deleteIfExists(folder.resolve("test.db"));
            Files.delete(folder);
        }
    }

    @Property(tries = 4, seed = "5", shrinking = ShrinkingMode.OFF)
    void postgresql(@ForAll long seed) {
        check(Flows.on("postgresql", Path.of("")), seed);
    }

    @Property(tries = 4, seed = "5", shrinking = ShrinkingMode.OFF)
    void mariadb(@ForAll long seed) {
        check(Flows.on("mariadb", Path.of("")), seed);
    }

    private static void check(Flows flows, long seed) {
        Random random = new Random(seed);
        String type = flows.database().type();
        List<List<@Nullable Object>> rows =
                IntStream.range(0, 60).mapToObj(id -> row(id, random, type)).toList();
        String columns = ALL.fields().stream()
                .map(field -> "{`name`: `" + field.name() + "`, `type`: `" + field.type() + "`}")
                .collect(joining(", "));
        TimeZone before = TimeZone.getDefault();
        try {
            for (String zone : ZONES) {
                TimeZone.setDefault(TimeZone.getTimeZone(zone));
                String mode = random.nextBoolean() ? "upsert" : "replace";
                Result loaded = flows.harness()
                        .input(ALL, rows)
                        .batchRows(30)
                        .run(
                                DatabaseDestination.class,
                                Flows.settings("`table`: `t`, `create`: true, `keys`: [`id`], `mode`: `" + mode + "`"));
                assertThat(loaded.errors()).isEmpty();
                // Only MariaDB's table needs telling that some of its text is a UUID or has an offset.
                Result read = flows.read("`read`: `query`, `query`: `SELECT * FROM t ORDER BY id`"
                        + (type.equals("mariadb") ? ", `columns`: [" + columns + "]" : ""));
                assertThat(read.schema()).isEqualTo(ALL);
                assertThat(Flows.lines(read.rows())).as(zone).containsExactlyElementsOf(Flows.lines(rows));
            }
        } finally {
            TimeZone.setDefault(before);
        }
    }

    private static List<@Nullable Object> row(int id, Random random, String database) {
        LocalDateTime time = id < AWKWARD.size()
                ? AWKWARD.get(id)
                : AWKWARD.get(0)
                        .plusDays(random.nextInt(1, 3_652_000))
                        .plusNanos(random.nextLong(864_000_000_000L) * 100);
        LocalDateTime held = database.equals("sqlite") ? time : time.truncatedTo(ChronoUnit.MICROS);
        // PostgreSQL keeps the instant alone.
        ZoneOffset offset =
                ZoneOffset.ofTotalSeconds(database.equals("postgresql") ? 0 : 900 * random.nextInt(-48, 57));
        List<@Nullable Object> row = new ArrayList<>(List.of(id));
        for (Field field : ALL.fields().subList(1, ALL.size())) {
            boolean isNull = id >= AWKWARD.size() && random.nextInt(8) == 0;
            row.add(isNull ? null : value(field.type(), id, random, held.atOffset(offset)));
        }
        return row;
    }

    private static Object value(DataType type, int id, Random random, OffsetDateTime time) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INT -> id == 0 ? Integer.MIN_VALUE : random.nextInt();
            case LONG -> id == 0 ? Long.MIN_VALUE : random.nextLong();
            case DOUBLE ->
                id == 0
                        ? Double.MAX_VALUE
                        : id == 1 ? Double.MIN_VALUE : Math.scalb(random.nextGaussian(), random.nextInt(-900, 900));
            case DECIMAL -> {
                BigInteger limit = BigInteger.TEN.pow(type.precision());
                BigInteger digits = id < 2
                        ? limit.subtract(BigInteger.ONE)
                        : new BigInteger(random.nextInt(130), random).mod(limit);
                yield new BigDecimal(id % 2 == 0 ? digits : digits.negate(), type.scale());
            }
            case TEXT -> TEXTS.get(id % TEXTS.size());
            case DATE -> time.toLocalDate();
            case TIME -> time.toLocalTime();
            case TIMESTAMP -> time.toLocalDateTime();
            case TIMESTAMP_OFFSET -> time;
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case BYTES -> {
                byte[] bytes = new byte[id % 7];
                random.nextBytes(bytes);
                yield bytes;
            }
        };
    }
}

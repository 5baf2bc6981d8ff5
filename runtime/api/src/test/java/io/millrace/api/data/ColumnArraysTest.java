package io.millrace.api.data;

import static io.millrace.api.data.ColumnArrays.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Tests that the methods for many rows agree with those for one. */
class ColumnArraysTest {
    private static final List<String> NUMBERS = List.of("int", "long", "decimal(9,2)", "decimal(38,1)", "date");
    private static final List<String> OTHERS = List.of("text", "text", "bytes", "uuid", "double");

    @Property(seed = "1", tries = 200)
    void longsGoBackAsTheyCameOrAreLeftToTheCaller(@ForAll long seed) {
        Random random = new Random(seed);
        Column column = column(pick(NUMBERS, random), random);
        int first = random.nextInt(column.size());
        int count = column.size() - first;
        long[] values = new long[count];
        ColumnBuilder builder = new ColumnBuilder(column.type());

        ColumnArrays.getLongs(column, first, count, values);
        int left = ColumnArrays.setLongs(builder, first, count, values);

        List<Object> expected = objects(column);
        for (int row = 0; row < column.size(); row++) {
            boolean wide = expected.get(row) instanceof BigDecimal decimal
                    && decimal.unscaledValue().bitLength() >= Long.SIZE;
            if (row < first || wide || Long.valueOf(NONE).equals(expected.get(row))) {
                expected.set(row, null);
            }
        }
        assertThat(objects(builder.build(column.size()))).isEqualTo(expected);
        assertThat(left)
                .isEqualTo(expected.stream().filter(value -> value == null).count() - first);
        assertThat(ColumnArrays.hasNulls(column)).isEqualTo(objects(column).contains(null));
    }

    @Test
    void aValueOutsideTheTypeBecomesNull() {
        ColumnBuilder builder = new ColumnBuilder(DataType.decimal(3, 1));

        assertThat(ColumnArrays.setLongs(builder, 0, 4, new long[] {999, 1000, -999, -1000}))
                .isEqualTo(2);
        assertThat(objects(builder.build(4)))
                .containsExactly(new BigDecimal("99.9"), null, new BigDecimal("-99.9"), null);
    }

    @Property(seed = "2", tries = 100)
    void lengthsAndWordsAreThoseOfTheText(@ForAll long seed) {
        Random random = new Random(seed);
        Column column = column("text", random);
        int offset = random.nextInt(20);
        int[] lengths = new int[column.size()];
        long[] words = new long[column.size()];

        ColumnArrays.getLengths(column, 0, column.size(), lengths);
        ColumnArrays.getEightBytes(column, offset, words);

        for (int row = 0; row < column.size(); row++) {
            byte[] utf8 = column.isNull(row) ? new byte[0] : column.getText(row).getBytes(UTF_8);
            assertThat(lengths[row]).isEqualTo(column.isNull(row) ? -1 : utf8.length);
            assertThat(words[row])
                    .isEqualTo(ByteBuffer.wrap(Arrays.copyOf(utf8, offset + Long.BYTES))
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getLong(offset));
        }
    }

    @Property(seed = "3", tries = 150)
    void slotsHoldEachRowsTextAndColumnsAreCopiedWhole(@ForAll long seed) {
        Random random = new Random(seed);
        Column column = column(pick(random.nextBoolean() ? NUMBERS : OTHERS, random), random);
        RowSlots slots = new RowSlots();

        for (int first = 0; first < column.size(); ) {
            int count = slots.layOut(new Column[] {column, column}, first, column.size() - first, 2, 1);
            TextFormatter.formatAll(column, first, count, slots.bytes(), slots.ends());
            slots.append(new byte[] {'|'});
            TextFormatter.formatAll(column, first, count, slots.bytes(), slots.ends());
            for (int i = 0; i < count; i++, first++) {
                String text = column.isNull(first) ? "" : TextFormatter.format(column.getObject(first));
                assertThat(new String(slots.bytes(), slots.starts()[i], slots.ends()[i] - slots.starts()[i], UTF_8))
                        .isEqualTo(text + "|" + text);
            }
        }

        ColumnBuilder twice = new ColumnBuilder(column.type());
        ColumnArrays.setAll(twice, 0, column);
        ColumnArrays.setAll(twice, column.size(), column);
        List<Object> expected = objects(column);
        expected.addAll(objects(column));
        assertThat(objects(twice.build(expected.size())).toArray()).isEqualTo(expected.toArray());
    }

    @Property(seed = "4", tries = 500)
    void leadingValuesAreParsedAsEachIsAlone(@ForAll long seed) {
        Random random = new Random(seed);
        DataType type = DataType.parse(pick(NUMBERS, random));
        Column values = column(type.toString(), random);
        StringBuilder data = new StringBuilder();
        long[] spans = new long[1 + 2 * values.size()];
        for (int row = 0; row < values.size(); row++) {
            int start = data.length();
            data.append(values.isNull(row) ? "" : TextFormatter.format(values.getObject(row)));
            if (data.length() > start && random.nextInt(20) == 0) {
                data.setCharAt(random.nextInt(start, data.length()), "0239-. x:/".charAt(random.nextInt(10)));
            }
            spans[1 + 2 * row] = Span.plain(start, data.length());
        }
        ColumnBuilder builder = new ColumnBuilder(type);

        int parsed = TextParser.parseLeading(data.toString().getBytes(UTF_8), spans, 1, 2, values.size(), builder);

        Column column = builder.build(values.size());
        for (int row = 0; row < values.size(); row++) {
            String text = data.substring(Span.start(spans[1 + 2 * row]), Span.end(spans[1 + 2 * row]));
            // The leading space keeps the text from the fast path.
            assertThat(column.getObject(row))
                    .isEqualTo(row >= parsed || text.isEmpty() ? null : TextParser.parse(type, " " + text));
        }
    }

    @Test
    void parsingStopsAtTheFirstValueThatIsNotPlain() {
        long[] spans = {Span.plain(0, 2), Span.NULL, Span.plain(2, 4), Span.plain(4, 6), Span.plain(0, 2)};
        ColumnBuilder builder = new ColumnBuilder(DataType.INT);

        assertThat(TextParser.parseLeading("12-3+4".getBytes(UTF_8), spans, 0, 1, 5, builder))
                .isEqualTo(3);
        assertThat(objects(builder.build(5))).containsExactly(12, null, -3, null, null);
    }

    @Test
    void anEmptySpanIsNullUnlessItIsQuoted() {
        ColumnBuilder builder = new ColumnBuilder(DataType.TEXT);
        builder.clearAndBorrow("abc".getBytes(UTF_8));

        ColumnArrays.setSlices(builder, 1, 3, new long[] {Span.plain(1, 3), Span.plain(2, 2), Span.quoted(2, 2)}, 0, 1);

        assertThat(objects(builder.build(4))).containsExactly(null, "bc", null, "");
        assertThatThrownBy(() -> ColumnArrays.setSlices(builder, 0, 1, new long[] {Span.plain(1, 4)}, 0, 1))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aLazyColumnIsBuiltByWhateverReadsItFirstAndOthersNever() {
        byte[] buffer = "abcdef".getBytes(UTF_8);
        long outside = Span.plain(0, 99);
        long[] spans = {Span.plain(0, 2), outside, Span.NULL, outside, Span.plain(2, 6), outside};
        Schema schema = Schema.of(new Field("read", DataType.TEXT), new Field("unused", DataType.TEXT));
        ColumnBuilder read = new ColumnBuilder(DataType.TEXT);
        List<Function<Batch, Column>> ways = List.of(
                batch -> batch.column(0),
                batch -> batch.columns().get(0),
                batch -> batch.columns().get(0).copy());

        for (Function<Batch, Column> way : ways) {
            read.clear();
            read.setText(1, "of an earlier batch");
            LazySlices texts = new LazySlices(buffer, spans, 2, 3, 5);
            List<Column> columns = List.of(texts.column(read, 0), texts.column(new ColumnBuilder(DataType.TEXT), 1));
            Batch batch = new Batch(schema, columns, 3).select(new int[] {2, 1, 0}, 3);

            assertThat(batch.maxRowBytes()).isEqualTo(2 * Long.BYTES + 5);
            assertThat(objects(way.apply(batch))).containsExactly("cdef", null, "ab");
        }
    }

    @Test
    void aColumnOfManyRowsIsReadWhole() {
        ColumnBuilder builder = new ColumnBuilder(DataType.LONG);
        long[] values = new Random(5).longs(10_000).toArray();
        long[] read = new long[values.length];

        ColumnArrays.setLongs(builder, 0, values.length, values);
        ColumnArrays.getLongs(builder.build(values.length), 0, values.length, read);

        assertThat(read).isEqualTo(values);
    }

    /** Returns random values, with or without nulls and a selection, from a builder that has held others before. */
    private static Column column(String type, Random random) {
        ColumnBuilder builder = new ColumnBuilder(DataType.parse(type));
        int size = 1 + random.nextInt(random.nextBoolean() ? 5 : 300);
        int longest = pick(List.of(3, 8, 20, 40, 3000), random);
        boolean nulls = random.nextBoolean();
        for (int pass = 0; pass < 2; pass++) {
            builder.clear();
            for (int row = 0; row < size; row++) {
                builder.setObject(row, nulls && random.nextInt(5) == 0 ? null : value(type, longest, random));
            }
        }
        Column column = builder.build(size);
        return random.nextBoolean()
                ? column
                : column.select(random.ints(size, 0, size).toArray(), 1 + random.nextInt(size));
    }

    private static Object value(String type, int longest, Random random) {
        long number = random.nextLong() >> random.nextInt(64);
        String text = "aé\"z".repeat(longest).substring(0, random.nextInt(longest));
        return switch (type) {
            case "int" -> (int) number;
            case "long" -> random.nextInt(20) == 0 ? Long.MIN_VALUE : number;
            case "decimal(9,2)" -> BigDecimal.valueOf(number % 1_000_000_000, 2);
            case "decimal(38,1)" -> BigDecimal.valueOf(number, 1).multiply(BigDecimal.valueOf(random.nextInt(99) | 1));
            case "date" -> LocalDate.ofEpochDay(random.nextLong(Ticks.FIRST_DAY, Ticks.LAST_DAY + 1));
            case "text" -> text;
            case "bytes" -> text.getBytes(UTF_8);
            case "uuid" -> new UUID(number, ~number);
            default -> (double) number;
        };
    }

    private static List<Object> objects(Column column) {
        return new ArrayList<>(
                IntStream.range(0, column.size()).mapToObj(column::getObject).toList());
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

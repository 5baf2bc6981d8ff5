package io.millrace.transforms.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Batch;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests the binary encoding of keys and rows. */
class EncodingTest {
    static Stream<Batch> cells() {
        return Stream.of(
                cell("int", -129),
                cell("long", Long.MIN_VALUE),
                cell("double", -0.0),
                cell("text", ""),
                cell("text", "x".repeat(253)),
                cell("text", "é".repeat(127)),
                cell("decimal(38,0)", new BigDecimal("-" + "9".repeat(38))),
                cell("timestamp-offset", OffsetDateTime.parse("2025-01-01T00:00-03:30")));
    }

    @ParameterizedTest
    @MethodSource("cells")
    void aRowIsCopiedBackFromAnArrayThatEndsWithIt(Batch cell) {
        RowCodec codec = new RowCodec(cell.schema());
        ByteSink out = new ByteSink();
        codec.encode(cell, 0, out);
        byte[] bytes = Arrays.copyOf(out.array(), out.length());
        RowCodec.Decoder decoder = codec.newDecoder();

        assertThat(decoder.decode(bytes, 0, 1)).isEqualTo(bytes.length);

        Arrays.fill(bytes, (byte) 0);
        assertThat(decoder.batch(2).column(0).isNull(0)).isTrue();
        assertThat(decoder.batch(2).column(0).getObject(1))
                .isEqualTo(cell.column(0).getObject(0));
    }

    @Test
    void keysAreEqualAcrossTypesOfDifferentWidth() {
        assertThat(key(cell("int", -300))).isEqualTo(key(cell("long", -300L)));
        assertThat(key(cell("decimal(9,2)", new BigDecimal("1.50"))))
                .isEqualTo(key(cell("decimal(38,2)", new BigDecimal("1.5"))));
    }

    @Property(seed = "1", tries = 200)
    void blocksAreEncodedAndDecodedAsSingleRowsAre(@ForAll long seed) {
        Random random = new Random(seed);
        Batch batch = randomRows(random);
        RowCodec codec = new RowCodec(batch.schema());
        KeyEncoder keys = new KeyEncoder(
                batch.schema(),
                List.of(new KeyEncoder.KeyColumn(0, random.nextBoolean(), Collation.CODE_POINT, Locale.ROOT)));
        RowBlock block = new RowBlock();
        ByteSink inBlocks = new ByteSink();
        ByteSink singly = new ByteSink();
        int[] positions = new int[batch.size()];

        for (int row = 0; row < batch.size(); ) {
            int count = block.fill(codec, batch, row);
            boolean loaded = keys.load(batch, row, count);
            for (int i = 0; i < count; i++, row++) {
                if (loaded) {
                    keys.encodeLoaded(i, inBlocks);
                    keys.encode(batch, row, singly);
                }
                positions[row] = inBlocks.length();
                block.copy(i, inBlocks);
                codec.encode(batch, row, singly);
            }
        }
        byte[] bytes = inBlocks.take();
        RowCodec.Decoder decoder = codec.newDecoder();
        decoder.clearAndBorrow(bytes);
        decoder.decodeAll(bytes, positions, batch.size());

        assertThat(bytes).isEqualTo(singly.take());
        assertThat(values(decoder.batch(batch.size()))).isEqualTo(values(batch));
    }

    private static Batch randomRows(Random random) {
        ColumnBuilder numbers = new ColumnBuilder(DataType.LONG);
        ColumnBuilder texts = new ColumnBuilder(DataType.TEXT);
        int size = 1 + random.nextInt(300);
        int longest = random.nextBoolean() ? 40 : 600;
        for (int row = 0; row < size; row++) {
            int choice = random.nextInt(300);
            if (choice > 0) {
                numbers.setLong(row, choice == 1 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64));
            }
            texts.setObject(row, random.nextInt(9) == 0 ? null : "x".repeat(random.nextInt(longest)));
        }
        Schema schema = Schema.of(new Field("number", DataType.LONG), new Field("text", DataType.TEXT));
        return new Batch(schema, List.of(numbers.build(size), texts.build(size)), size);
    }

    private static List<Object> values(Batch batch) {
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            values.add(batch.column(0).getObject(row));
            values.add(batch.column(1).getObject(row));
        }
        return values;
    }

    private static byte[] key(Batch cell) {
        ByteSink out = new ByteSink();
        new KeyEncoder(cell.schema(), List.of(KeyEncoder.KeyColumn.ascending(0))).encode(cell, 0, out);
        return Arrays.copyOf(out.array(), out.length());
    }

    private static Batch cell(String type, Object value) {
        ColumnBuilder builder = new ColumnBuilder(DataType.parse(type));
        builder.setObject(0, value);
        return new Batch(Schema.of(new Field("value", builder.type())), List.of(builder.build(1)), 1);
    }
}

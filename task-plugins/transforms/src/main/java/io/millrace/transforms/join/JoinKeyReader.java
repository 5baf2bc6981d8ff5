package io.millrace.transforms.join;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.transforms.codec.ByteSink;
import io.millrace.transforms.codec.Collation;
import io.millrace.transforms.codec.KeyEncoder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the join keys of one side, a batch at a time, and normalises them so that equal values have equal bytes. Not
 * thread-safe.
 */
final class JoinKeyReader {
    private final List<Integer> columns;
    private final boolean nullsMatch;
    private final Schema schema;
    private final KeyEncoder encoder;
    private Batch keys;
    private boolean[] unmatchable = {};
    private long[] longs = {};

    /** Takes the types of the keys on the right, to which numbers are converted if they are stored differently. */
    JoinKeyReader(
            Schema input,
            List<Integer> columns,
            List<DataType> rightTypes,
            List<Collation> collations,
            boolean nullsMatch) {
        this.columns = columns;
        this.nullsMatch = nullsMatch;
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            DataType own = input.field(columns.get(i)).type();
            DataType right = rightTypes.get(i);
            boolean storedAlike = own.scale() == right.scale() && (own.isEncoded() || !right.isEncoded());
            fields.add(new Field("key" + i, storedAlike ? own : right));
        }
        this.schema = new Schema(fields);
        this.encoder = new KeyEncoder(
                schema,
                IntStream.range(0, fields.size())
                        .mapToObj(i -> KeyEncoder.KeyColumn.ascending(i, collations.get(i)))
                        .toList());
        this.keys = new Batch(Schema.EMPTY, List.of(), 0);
    }

    /** Makes a batch the current one. */
    void read(Batch batch) {
        if (unmatchable.length < batch.size()) {
            unmatchable = new boolean[batch.size()];
        }
        Arrays.fill(unmatchable, 0, batch.size(), false);
        List<Column> values = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = batch.column(columns.get(i));
            DataType type = schema.field(i).type();
            if (!nullsMatch && ColumnArrays.hasNulls(column)) {
                ruleOutNulls(column);
            }
            values.add(column.type().equals(type) ? column : converted(column, type));
        }
        keys = new Batch(schema, values, batch.size());
    }

    /** Returns false for a key with a null that must not match, or with a number that the right side cannot hold. */
    boolean canMatch(int row) {
        return !unmatchable[row];
    }

    /** Returns the keys where each {@linkplain JoinKeys#isOneLong is one long}. Only those that can match count. */
    long[] longs() {
        if (longs.length < keys.size()) {
            longs = new long[keys.size()];
        }
        ColumnArrays.getLongs(keys.column(0), 0, keys.size(), longs);
        return longs;
    }

    void encode(int row, ByteSink out) {
        encoder.encode(keys, row, out);
    }

    /** Makes a batch current, and returns each row's encoded key, or null where it cannot match. */
    byte[] @Nullable [] bytesOf(Batch batch) {
        read(batch);
        byte[] @Nullable [] all = new byte[batch.size()][];
        ByteSink key = new ByteSink();
        for (int row = 0; row < batch.size(); row++) {
            if (canMatch(row)) {
                encode(row, key);
                all[row] = key.take();
            }
        }
        return all;
    }

    private void ruleOutNulls(Column column) {
        for (int row = 0; row < column.size(); row++) {
            unmatchable[row] |= column.isNull(row);
        }
    }

    private Column converted(Column numbers, DataType type) {
        ColumnBuilder builder = new ColumnBuilder(type);
        for (int row = 0; row < numbers.size(); row++) {
            if (numbers.isNull(row)) {
                continue;
            }
            BigDecimal number = numbers.type().kind() == Kind.DECIMAL
                    ? numbers.getDecimal(row)
                    : BigDecimal.valueOf(numbers.getLong(row));
            BigDecimal scaled = number.setScale(type.scale(), RoundingMode.DOWN);
            if (scaled.compareTo(number) != 0 || !fits(scaled, type)) {
                unmatchable[row] = true;
            } else if (type.kind() == Kind.DECIMAL) {
                builder.setDecimal(row, scaled);
            } else {
                builder.setLong(row, scaled.longValueExact());
            }
        }
        return builder.build(numbers.size());
    }

    private static boolean fits(BigDecimal scaled, DataType type) {
        return type.kind() == Kind.DECIMAL
                ? scaled.precision() <= type.precision()
                : scaled.unscaledValue().bitLength() < (type.kind() == Kind.INT ? Integer.SIZE : Long.SIZE);
    }
}

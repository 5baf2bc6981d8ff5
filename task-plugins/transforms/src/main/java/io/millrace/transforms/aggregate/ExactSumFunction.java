package io.millrace.transforms.aggregate;

import io.millrace.api.Wording;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.transforms.codec.ByteSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The SUM and AVERAGE aggregate functions for ints, longs and decimals. Only the final result can overflow, so row
 * order never matters.
 */
record ExactSumFunction(int column, int inputScale, DataType type, boolean averages) implements AggregateFunction {
    private static final int BYTES_PER_GROUP = 3 * Long.BYTES;
    private static final int BYTES_PER_EXCESS = 128;

    static AggregateFunction sum(Schema input, int column) {
        DataType type = input.field(column).type();
        return type.kind() == Kind.DOUBLE
                ? new DoubleSumFunction(column, false)
                : new ExactSumFunction(
                        column,
                        type.scale(),
                        type.kind() == Kind.DECIMAL ? widest(type.scale()) : DataType.LONG,
                        false);
    }

    static AggregateFunction average(Schema input, int column, int scale, boolean asDouble) {
        DataType type = input.field(column).type();
        return type.kind() == Kind.DOUBLE
                ? new DoubleSumFunction(column, true)
                : new ExactSumFunction(column, type.scale(), asDouble ? DataType.DOUBLE : widest(scale), true);
    }

    static boolean canAdd(DataType type) {
        return Set.of(Kind.INT, Kind.LONG, Kind.DECIMAL, Kind.DOUBLE).contains(type.kind());
    }

    static String cannotAdd(String column, DataType type) {
        return Wording.quote(column) + " is of type " + type + " and cannot be added up. Convert it to a number first.";
    }

    private static DataType widest(int scale) {
        return DataType.decimal(DataType.MAX_PRECISION, scale);
    }

    @Override
    public Accumulator newAccumulator() {
        return new SumAccumulator();
    }

    @Override
    public Combiner newCombiner() {
        return new SumCombiner();
    }

    /** A group's sum is 128 bits, which longs cannot overflow, plus the rare values that are wider than a long. */
    private final class SumAccumulator implements Accumulator {
        private long[] digits = {};
        private long[] counts = {};
        private long[] lows = {};
        private long[] highs = {};
        private final Map<Integer, BigInteger> excess = new HashMap<>();

        @Override
        public void grow(int groups) {
            counts = Arrays.copyOf(counts, groups);
            lows = Arrays.copyOf(lows, groups);
            highs = Arrays.copyOf(highs, groups);
        }

        @Override
        public void add(Batch batch, long order, int[] groups) {
            Column values = batch.column(column);
            if (digits.length < batch.size()) {
                digits = new long[batch.size()];
            }
            ColumnArrays.getLongs(values, 0, batch.size(), digits);
            addAll(values, groups);
        }

        private void addAll(Column values, int[] groups) {
            for (int row = 0, rows = values.size(); row < rows; row++) {
                int group = groups[row];
                if (digits[row] != ColumnArrays.NONE) {
                    counts[group]++;
                    add(group, digits[row]);
                } else if (!values.isNull(row)) {
                    counts[group]++;
                    BigInteger wide = values.fitsUnscaled(row)
                            ? BigInteger.valueOf(values.getUnscaled(row))
                            : values.getDecimal(row).unscaledValue();
                    excess.merge(group, wide, BigInteger::add);
                }
            }
        }

        /** The low word is signed, so the high word changes only when it wraps. */
        private void add(int group, long value) {
            long before = lows[group];
            long after = before + value;
            lows[group] = after;
            if (((before ^ after) & (value ^ after)) < 0) {
                highs[group] += Long.signum(value);
            }
        }

        @Override
        public long retainedBytes() {
            return (long) BYTES_PER_GROUP * counts.length + (long) BYTES_PER_EXCESS * excess.size();
        }

        @Override
        public void write(int group, ByteSink out) {
            BigInteger sum =
                    BigInteger.valueOf(highs[group]).shiftLeft(Long.SIZE).add(BigInteger.valueOf(lows[group]));
            out.putLong(counts[group]);
            StateCodec.putBytes(
                    sum.add(excess.getOrDefault(group, BigInteger.ZERO)).toByteArray(), out);
        }
    }

    private final class SumCombiner implements Combiner {
        private long count;
        private BigInteger digits = BigInteger.ZERO;

        @Override
        public void merge(ByteBuffer state) {
            count += state.getLong();
            digits = digits.add(new BigInteger(StateCodec.getBytes(state)));
        }

        @Override
        public void finish(ColumnBuilder into, int row) {
            if (count > 0) {
                BigDecimal sum = new BigDecimal(digits, inputScale);
                BigDecimal divisor = BigDecimal.valueOf(count);
                if (type.kind() == Kind.DOUBLE) {
                    into.setDouble(
                            row, sum.divide(divisor, MathContext.DECIMAL128).doubleValue());
                } else {
                    set(averages ? sum.divide(divisor, type.scale(), RoundingMode.HALF_UP) : sum, into, row);
                }
            }
            count = 0;
            digits = BigInteger.ZERO;
        }

        private void set(BigDecimal result, ColumnBuilder into, int row) {
            if (result.unscaledValue().bitLength() < Long.SIZE) {
                into.setUnscaled(row, result.unscaledValue().longValue());
            } else if (type.kind() == Kind.DECIMAL && result.precision() <= type.precision()) {
                into.setDecimal(row, result);
            } else {
                throw new ValueException(result.toPlainString() + " is too large for " + type + ". "
                        + (type.kind() == Kind.LONG
                                ? "Convert the column to a decimal first."
                                : "Use fewer digits after the point, or a double."));
            }
        }
    }
}

package io.millrace.transforms.codec;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.RowSlots;

/**
 * Encodes a small block of rows in {@link RowCodec}'s format. It works a column at a time, which is faster than row by
 * row. Not thread-safe.
 */
public final class RowBlock {
    private final RowSlots slots = new RowSlots();
    private final long[] values = new long[RowSlots.MAX_ROWS];
    private final int[] lengths = new int[RowSlots.MAX_ROWS];

    /** Encodes at least one row, starting with {@code first}, and returns how many. */
    public int fill(RowCodec codec, Batch batch, int first) {
        Column[] columns = new Column[batch.schema().size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.column(i);
        }
        int count = slots.layOut(columns, first, batch.size() - first, 1, ValueEncoding.MAX_LENGTH_BYTES);
        for (int i = 0; i < columns.length; i++) {
            ValueEncoding form = codec.encoding(i);
            if (form == ValueEncoding.WHOLE) {
                ColumnArrays.getLongs(columns[i], first, count, values);
                writeWholes(columns[i], first, count, slots.bytes(), slots.ends());
            } else if (form == ValueEncoding.BYTES) {
                ColumnArrays.getLengths(columns[i], first, count, lengths);
                writeLengths(count, slots.bytes(), slots.ends());
                ColumnArrays.copyBytes(columns[i], first, count, slots.bytes(), slots.ends());
            } else {
                write(form, columns[i], first, count, slots.bytes(), slots.ends());
            }
        }
        return count;
    }

    public void copy(int index, ByteSink out) {
        out.put(slots.bytes(), slots.starts()[index], slots.ends()[index]);
    }

    /** Gives up the buffer if a large row has grown it. */
    public void trim() {
        slots.trim();
    }

    private void writeWholes(Column column, int first, int count, byte[] bytes, int[] ends) {
        for (int i = 0; i < count; i++) {
            ends[i] = values[i] == ColumnArrays.NONE
                    ? ValueEncoding.WHOLE.write(column, first + i, bytes, ends[i])
                    : ValueEncoding.writeWhole(values[i], bytes, ends[i]);
        }
    }

    private void writeLengths(int count, byte[] bytes, int[] ends) {
        for (int i = 0; i < count; i++) {
            ends[i] = ValueEncoding.writeLength(lengths[i], bytes, ends[i]);
        }
    }

    private static void write(ValueEncoding form, Column column, int first, int count, byte[] bytes, int[] ends) {
        for (int i = 0; i < count; i++) {
            ends[i] = form.write(column, first + i, bytes, ends[i]);
        }
    }
}

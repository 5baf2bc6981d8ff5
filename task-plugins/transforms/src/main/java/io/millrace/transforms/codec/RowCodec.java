package io.millrace.transforms.codec;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.Schema;
import java.util.Arrays;
import java.util.List;

/**
 * Serialises rows to compact bytes and back without loss, for sorting and spilling. Thread-safe, but each thread needs
 * its own decoder.
 */
public final class RowCodec {
    private static final int MAX_BATCH_ROWS = 2048;
    private static final int MAX_BATCH_CELLS = 1 << 15;

    private final Schema schema;
    private final ValueEncoding[] encodings;

    /** Takes the columns of the batches to come. */
    public RowCodec(Schema schema) {
        this.schema = schema;
        this.encodings = schema.fields().stream()
                .map(field -> ValueEncoding.of(field.type()))
                .toArray(ValueEncoding[]::new);
    }

    /** Returns how many rows to decode into one batch. A value takes nine bytes there, even if it was stored in one. */
    public int batchRows() {
        return Math.max(1, Math.min(MAX_BATCH_ROWS, MAX_BATCH_CELLS / Math.max(1, encodings.length)));
    }

    ValueEncoding encoding(int column) {
        return encodings[column];
    }

    /** Adds a row to the bytes. */
    public void encode(Batch batch, int row, ByteSink out) {
        for (int i = 0; i < encodings.length; i++) {
            Column column = batch.column(i);
            int at = out.extend(ValueEncoding.MAX_FIXED_BYTES + encodings[i].contentLength(column, row));
            out.truncate(encodings[i].write(column, row, out.array(), at));
        }
    }

    /** Returns a decoder for one thread. */
    public Decoder newDecoder() {
        return new Decoder();
    }

    /** Fills columns from encoded rows: clear, decode rows in any order, build. A row that is left out is all nulls. */
    public final class Decoder {
        private static final int CACHED_ROWS = 128;

        private final ColumnBuilder[] builders = schema.fields().stream()
                .map(field -> new ColumnBuilder(field.type()))
                .toArray(ColumnBuilder[]::new);
        private final long[] values = new long[CACHED_ROWS];
        private final int[] starts = new int[CACHED_ROWS];
        private boolean borrowing;

        private Decoder() {}

        /** Starts a batch whose rows may come from any arrays. Their text is copied. */
        public void clear() {
            borrowing = false;
            for (ColumnBuilder builder : builders) {
                builder.clear();
            }
        }

        /** Starts a batch whose rows all come from one array, in which their text stays. */
        public void clearAndBorrow(byte[] bytes) {
            borrowing = true;
            for (int i = 0; i < builders.length; i++) {
                if (encodings[i] == ValueEncoding.BYTES) {
                    builders[i].clearAndBorrow(bytes);
                } else {
                    builders[i].clear();
                }
            }
        }

        /** Sets a row, once, from the bytes at a position, and returns the position after them. */
        public int decode(byte[] bytes, int position, int row) {
            int at = position;
            for (int i = 0; i < builders.length; i++) {
                at = encodings[i].read(bytes, at, builders[i], row, borrowing);
            }
            return at;
        }

        /** Sets the first {@code rows} rows, faster than one by one, and moves each row's position past it. */
        public void decodeAll(byte[] bytes, int[] positions, int rows) {
            for (int from = 0; from < rows; from += CACHED_ROWS) {
                for (int i = 0; i < builders.length; i++) {
                    decodeColumn(i, bytes, positions, from, Math.min(rows, from + CACHED_ROWS));
                }
            }
        }

        private void decodeColumn(int column, byte[] bytes, int[] positions, int from, int to) {
            ValueEncoding form = encodings[column];
            ColumnBuilder builder = builders[column];
            int count = to - from;
            if (form == ValueEncoding.BYTES && borrowing) {
                ValueEncoding.readSpans(bytes, positions, from, count, values);
                ColumnArrays.setSlices(builder, from, count, values, 0, 1);
                return;
            }
            if (form == ValueEncoding.WHOLE) {
                System.arraycopy(positions, from, starts, 0, count);
                int nulls = ValueEncoding.readWholes(bytes, positions, from, count, values);
                if (ColumnArrays.setLongs(builder, from, count, values) == nulls) {
                    return;
                }
                // One of the values is the smallest long, which the array cannot tell from a null.
                System.arraycopy(starts, 0, positions, from, count);
            }
            for (int row = from; row < to; row++) {
                positions[row] = form.read(bytes, positions[row], builder, row, borrowing);
            }
        }

        /** Returns the first {@code rows} rows, valid until the next clear. */
        public List<Column> columns(int rows) {
            Column[] columns = new Column[builders.length];
            Arrays.setAll(columns, i -> builders[i].build(rows));
            return List.of(columns);
        }

        /** As {@link #columns}, with the codec's schema. */
        public Batch batch(int rows) {
            return new Batch(schema, columns(rows), rows);
        }
    }
}

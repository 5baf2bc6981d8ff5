package io.millrace.transforms.rows;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import java.util.Arrays;
import java.util.List;

/** Turns whole rows into compact bytes and back, exactly. Thread-safe; each thread needs a decoder of its own. */
public final class RowCodec {
    // Each value starts with a byte: NULL, or one more than the number of bytes that follow, or LONG_VALUE and an int.
    private static final int NULL = 0;
    private static final int LONG_VALUE = 0xFF;

    private enum Form {
        WHOLE,
        BYTES,
        DOUBLE,
        TWO_WORDS
    }

    private final Schema schema;
    private final Form[] forms;

    /** Takes the columns of the batches to come. */
    public RowCodec(Schema schema) {
        this.schema = schema;
        this.forms = schema.fields().stream().map(field -> formOf(field.type())).toArray(Form[]::new);
    }

    private static Form formOf(DataType type) {
        return switch (type.kind()) {
            case TEXT, BYTES -> Form.BYTES;
            case DOUBLE -> Form.DOUBLE;
            default -> type.isEncoded() ? Form.WHOLE : Form.TWO_WORDS;
        };
    }

    /** Adds a row to the bytes. */
    public void encode(Batch batch, int row, ByteSink out) {
        for (int i = 0; i < forms.length; i++) {
            Column column = batch.column(i);
            Form form = forms[i];
            if (column.isNull(row)) {
                out.putByte(NULL);
            } else if (form == Form.WHOLE) {
                long value = column.getEncoded(row);
                int count = (Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) / Byte.SIZE + 1;
                out.putTagged(count + 1, value, count);
            } else if (form == Form.BYTES) {
                putLength(column.byteLength(row), out);
                out.put(column, row);
            } else if (form == Form.DOUBLE) {
                out.putTagged(Long.BYTES + 1, Double.doubleToLongBits(column.getDouble(row)), Long.BYTES);
            } else {
                out.putTagged(2 * Long.BYTES + 1, column.getHighWord(row), Long.BYTES);
                out.putLong(column.getLowWord(row));
            }
        }
    }

    private static void putLength(int length, ByteSink out) {
        if (length + 1 < LONG_VALUE) {
            out.putByte(length + 1);
        } else {
            out.putTagged(LONG_VALUE, length, Integer.BYTES);
        }
    }

    /** Returns a decoder for one thread. */
    public Decoder newDecoder() {
        return new Decoder();
    }

    /** Fills columns from encoded rows: clear, decode rows in any order, build. A row that is left out is all nulls. */
    public final class Decoder {
        private final ColumnBuilder[] builders = schema.fields().stream()
                .map(field -> new ColumnBuilder(field.type()))
                .toArray(ColumnBuilder[]::new);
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
                if (forms[i] == Form.BYTES) {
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
                int tag = bytes[at++] & 0xFF;
                if (tag == NULL) {
                    continue;
                }
                int length = tag - 1;
                if (tag == LONG_VALUE) {
                    length = ByteSink.intAt(bytes, at);
                    at += Integer.BYTES;
                }
                set(builders[i], forms[i], row, bytes, at, length);
                at += length;
            }
            return at;
        }

        private void set(ColumnBuilder builder, Form form, int row, byte[] bytes, int at, int length) {
            if (form == Form.WHOLE) {
                builder.setEncoded(row, paddedLongAt(bytes, at) >> (Long.SIZE - Byte.SIZE * length));
            } else if (form == Form.DOUBLE) {
                builder.setDouble(row, Double.longBitsToDouble(ByteSink.longAt(bytes, at)));
            } else if (form == Form.TWO_WORDS) {
                builder.setWords(row, ByteSink.longAt(bytes, at), ByteSink.longAt(bytes, at + Long.BYTES));
            } else if (borrowing) {
                builder.setSlice(row, at, at + length);
            } else {
                builder.setBytes(row, bytes, at, at + length);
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

    private static long paddedLongAt(byte[] bytes, int at) {
        return at <= bytes.length - Long.BYTES
                ? ByteSink.longAt(bytes, at)
                : ByteSink.longAt(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
    }
}

package io.millrace.api.data;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Serializes a {@link Batch} to bytes and back, for temporary storage such as spill files. The format may change
 * between releases, so never keep the bytes.
 */
public final class BatchBytes {
    private BatchBytes() {}

    /** Serializes the rows and their origins, but not the schema. */
    public static byte[] write(Batch batch) {
        List<Column> columns = new ArrayList<>();
        batch.columns().forEach(column -> columns.add(column.built()));
        Column origins = batch.origins();
        if (origins != null) {
            columns.add(origins);
        }
        long size = Integer.BYTES + 1L;
        for (Column column : columns) {
            size += sizeOf(column);
        }
        byte[] array = new byte[Math.toIntExact(size)];
        ByteBuffer out = ByteBuffer.wrap(array).putInt(batch.size()).put((byte) (origins == null ? 0 : 1));
        columns.forEach(column -> write(column, out, array));
        return array;
    }

    /** Deserializes a batch. Its text and binary values point into the array, which must not change afterwards. */
    public static Batch read(byte[] bytes, Schema schema) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int rows = in.getInt();
        boolean hasOrigins = in.get() != 0;
        List<Column> columns = new ArrayList<>();
        schema.fields().forEach(field -> columns.add(read(field.type(), rows, in, bytes)));
        Batch batch = new Batch(schema, columns, rows);
        return hasOrigins ? batch.withOrigins(read(DataType.LONG, rows, in, bytes)) : batch;
    }

    private static boolean hasBytes(DataType type) {
        return type.kind() == DataType.Kind.TEXT || type.kind() == DataType.Kind.BYTES;
    }

    private static boolean hasTwoWords(DataType type) {
        return !type.isEncoded() && !hasBytes(type) && type.kind() != DataType.Kind.DOUBLE;
    }

    private static long sizeOf(Column column) {
        boolean bytes = hasBytes(column.type());
        int fixed = bytes ? Integer.BYTES : hasTwoWords(column.type()) ? 2 * Long.BYTES : Long.BYTES;
        long size = column.size();
        for (int row = 0; row < column.size(); row++) {
            size += column.isNull(row) ? 0 : fixed + (bytes ? column.byteLength(row) : 0);
        }
        return size;
    }

    private static void write(Column column, ByteBuffer out, byte[] array) {
        boolean bytes = hasBytes(column.type());
        boolean twoWords = hasTwoWords(column.type());
        for (int row = 0; row < column.size(); row++) {
            out.put((byte) (column.isNull(row) ? 0 : 1));
            if (column.isNull(row)) {
                continue;
            }
            if (bytes) {
                out.putInt(column.byteLength(row));
                out.position(column.copyBytes(row, array, out.position()));
            } else {
                out.putLong(column.word(row));
                if (twoWords) {
                    out.putLong(column.highWord(row));
                }
            }
        }
    }

    private static Column read(DataType type, int rows, ByteBuffer in, byte[] array) {
        boolean bytes = hasBytes(type);
        boolean[] present = new boolean[rows];
        long[] words = new long[rows];
        long[] highWords = new long[hasTwoWords(type) ? rows : 0];
        for (int row = 0; row < rows; row++) {
            present[row] = in.get() != 0;
            if (present[row] && bytes) {
                int length = in.getInt();
                words[row] = (long) in.position() << Integer.SIZE | length;
                in.position(in.position() + length);
            } else if (present[row]) {
                words[row] = in.getLong();
                if (highWords.length > 0) {
                    highWords[row] = in.getLong();
                }
            }
        }
        int maxLength = 0;
        if (type.kind() == DataType.Kind.TEXT || type.kind() == DataType.Kind.BYTES) {
            for (int row = 0; row < rows; row++) {
                maxLength = Math.max(maxLength, present[row] ? (int) words[row] : 0);
            }
        }
        return new Column(type, rows, present, words, highWords, array, maxLength, null, null);
    }
}

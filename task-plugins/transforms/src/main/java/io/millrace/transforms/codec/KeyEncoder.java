package io.millrace.transforms.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.DataType;
import io.millrace.api.data.RowSlots;
import io.millrace.api.data.Schema;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the key columns of a row as bytes whose unsigned order is the sort order. Not thread-safe.
 *
 * <p>Equal values give equal bytes: 0.0 and -0.0, one instant at two offsets, an int and a long, decimals of one scale.
 * Nulls equal each other, and come first in either direction unless the key says last. NaN is the greatest double. No
 * key is a prefix of another.
 */
public final class KeyEncoder {
    // A value's first byte is never NULL or LAST_NULL, inverted or not. A whole number's tells its sign and length.
    private static final int NULL = 0;
    private static final int LAST_NULL = 0xFF;
    private static final int PRESENT = 0x80;
    private static final int WIDE = Long.BYTES + 1;
    private static final long TICKS_PER_SECOND = 10_000_000;

    /** A column of the key, by its position. Collation and language matter only for text. */
    public record KeyColumn(int column, boolean descending, Collation collation, Locale language, boolean nullsLast) {
        /** Makes a key whose nulls come first. */
        public KeyColumn(int column, boolean descending, Collation collation, Locale language) {
            this(column, descending, collation, language, false);
        }

        /** Returns an ascending key in no particular language. */
        public static KeyColumn ascending(int column, Collation collation) {
            return new KeyColumn(column, false, collation, Locale.ROOT);
        }

        /** Returns an ascending key, with text by code point. */
        public static KeyColumn ascending(int column) {
            return ascending(column, Collation.CODE_POINT);
        }
    }

    private record Part(
            KeyColumn key,
            DataType type,
            boolean encoded,
            @Nullable CollationKeys order) {}

    private final Part[] parts;

    /** For each part, the values of the rows that were {@linkplain #load loaded}. */
    private long[][] loaded = {};

    /** Takes the columns of the batches to come, and the keys from the most significant to the least. */
    public KeyEncoder(Schema schema, List<KeyColumn> keys) {
        parts = new Part[keys.size()];
        for (int i = 0; i < parts.length; i++) {
            KeyColumn key = keys.get(i);
            DataType type = schema.field(key.column()).type();
            boolean plain = key.collation() == Collation.CODE_POINT || key.collation() == Collation.IGNORE_CASE;
            parts[i] = new Part(
                    key, type, type.isEncoded(), plain ? null : new CollationKeys(key.collation(), key.language()));
        }
    }

    /**
     * Prepares {@link #encodeLoaded} for at most {@link RowSlots#MAX_ROWS} rows, and returns true, if each of their key
     * values is one long.
     */
    public boolean load(Batch batch, int first, int count) {
        if (loaded.length < parts.length) {
            loaded = new long[parts.length][RowSlots.MAX_ROWS];
        }
        for (int i = 0; i < parts.length; i++) {
            if (!parts[i].encoded()) {
                return false;
            }
            ColumnArrays.getLongs(batch.column(parts[i].key().column()), first, count, loaded[i]);
            if (hasNone(loaded[i], count)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasNone(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            if (values[i] == ColumnArrays.NONE) {
                return true;
            }
        }
        return false;
    }

    /** As {@link #encode}, and faster, for the row at an index among those that were loaded. */
    public void encodeLoaded(int index, ByteSink out) {
        int at = out.extend(parts.length * WIDE);
        byte[] bytes = out.array();
        for (int i = 0; i < parts.length; i++) {
            long value = loaded[i][index];
            int count = byteCount(value);
            long inversion = parts[i].key().descending() ? -1 : 0;
            bytes[at] = (byte) (tag(value, count) ^ inversion);
            ByteSink.setLong(bytes, at + 1, (value ^ inversion) << (Long.SIZE - Byte.SIZE * count));
            at += 1 + count;
        }
        out.truncate(at);
    }

    /** Adds a row's key to the bytes. */
    public void encode(Batch batch, int row, ByteSink out) {
        for (Part part : parts) {
            Column column = batch.column(part.key().column());
            if (column.isNull(row)) {
                out.putByte(part.key().nullsLast() ? LAST_NULL : NULL);
                continue;
            }
            int start = out.length();
            if (part.encoded()) {
                putWhole(column.getEncoded(row), out);
            } else {
                putOther(part, column, row, out);
            }
            if (part.key().descending()) {
                invert(out, start);
            }
        }
    }

    private static void putOther(Part part, Column column, int row, ByteSink out) {
        switch (part.type().kind()) {
            case TEXT -> putText(part, column, row, out);
            case DOUBLE -> {
                // Adding 0.0 turns -0.0 into 0.0.
                long bits = Double.doubleToLongBits(column.getDouble(row) + 0.0);
                out.putTagged(PRESENT, bits < 0 ? ~bits : bits ^ Long.MIN_VALUE, Long.BYTES);
            }
            case TIMESTAMP_OFFSET -> putWhole(column.getLowWord(row) - column.getHighWord(row) * TICKS_PER_SECOND, out);
            case DECIMAL -> {
                if (column.fitsUnscaled(row)) {
                    putWhole(column.getUnscaled(row), out);
                } else {
                    putWords(tag(column.getHighWord(row), WIDE), column, row, out);
                }
            }
            case UUID -> putWords(PRESENT, column, row, out);
            default -> {
                byte[] value = new byte[column.byteLength(row)];
                column.copyBytes(row, value, 0);
                putEscaped(value, out);
            }
        }
    }

    private static void putWhole(long value, ByteSink out) {
        int count = byteCount(value);
        out.putTagged(tag(value, count), value, count);
    }

    private static int byteCount(long value) {
        return (Long.SIZE + 7 - Long.numberOfLeadingZeros(value ^ (value >> 63))) >> 3;
    }

    private static int tag(long sign, int count) {
        return (PRESENT + count) ^ (int) (sign >> 63);
    }

    private static void putWords(int tag, Column column, int row, ByteSink out) {
        out.putTagged(tag, column.getHighWord(row), Long.BYTES);
        out.putLong(column.getLowWord(row));
    }

    private static void putText(Part part, Column column, int row, ByteSink out) {
        CollationKeys order = part.order();
        if (order != null) {
            putEscaped(order.keyOf(column.getText(row)), out);
            return;
        }
        out.putByte(PRESENT);
        int start = out.length();
        if (part.key().collation() == Collation.IGNORE_CASE) {
            byte[] folded = CollationKeys.foldCase(column.getText(row)).getBytes(UTF_8);
            out.put(folded, 0, folded.length);
        } else {
            out.put(column, row);
        }
        // UTF-8 has no byte 0xFF, so adding one to each frees zero to mark the end.
        byte[] bytes = out.array();
        for (int at = start, end = out.length(); at < end; at++) {
            bytes[at]++;
        }
        out.putByte(0);
    }

    /** Zero marks the end, so the bytes 0 and 1 are written after a 1. */
    private static void putEscaped(byte[] value, ByteSink out) {
        out.putByte(PRESENT);
        for (byte next : value) {
            if (next == 0 || next == 1) {
                out.putByte(1);
            }
            out.putByte(next);
        }
        out.putByte(0);
    }

    private static void invert(ByteSink out, int start) {
        byte[] bytes = out.array();
        for (int at = start, end = out.length(); at < end; at++) {
            bytes[at] = (byte) ~bytes[at];
        }
    }
}

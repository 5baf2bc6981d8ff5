package io.millrace.transforms.hash;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnArrays;
import io.millrace.api.data.DataType.Kind;
import io.millrace.api.data.Schema;
import java.util.Arrays;
import java.util.List;

/**
 * Caches the group numbers of recently seen keys, so that an aggregation need not encode each row's key. Keys are
 * packed, a column at a time, into a fixed number of longs. A key that does not fit, such as a null or a long text, is
 * always a miss. Not thread-safe.
 */
public final class KeyCache {
    /** With many more different keys than this, the cache costs more than it saves. */
    public static final int MAX_USEFUL_KEYS = 2048;

    private static final int SLOT_BITS = 12;

    /** Text takes two words. It is padded with zeros, and its last byte is its length. */
    private static final int TEXT_BYTES = 2 * Long.BYTES;

    private final List<Integer> columns;
    private final int width;
    private final long[] keys;

    /** Each is a number plus one, or 0 if the slot is free. */
    private final int[] numbers = new int[1 << SLOT_BITS];

    /** For each word of a key, that of each row. One is {@link ColumnArrays#NONE} in a key that does not fit. */
    private final long[][] words;

    private long[] hashes = {};
    private int[] lengths = {};

    /** Takes the positions of the key columns in the batches to come. */
    public KeyCache(Schema schema, List<Integer> columns) {
        this.columns = columns;
        int count = 0;
        for (int column : columns) {
            count += schema.field(column).type().kind() == Kind.TEXT ? 2 : 1;
        }
        this.width = count;
        this.keys = new long[width << SLOT_BITS];
        this.words = new long[width][0];
    }

    /** Makes a batch current, and fills in the cached number of each row's key, or -1. */
    public void findAll(Batch batch, int[] into) {
        int size = batch.size();
        if (hashes.length < size) {
            hashes = new long[size];
            lengths = new int[size];
            Arrays.setAll(words, word -> new long[size]);
        }
        int next = 0;
        for (int index : columns) {
            Column column = batch.column(index);
            if (column.type().isEncoded()) {
                ColumnArrays.getLongs(column, 0, size, words[next++]);
            } else if (column.type().kind() == Kind.TEXT) {
                packText(column, words[next++], words[next++]);
            } else {
                Arrays.fill(words[next++], ColumnArrays.NONE);
            }
        }
        Arrays.fill(hashes, 0);
        for (long[] word : words) {
            mix(word, size);
        }
        findNumbers(size, into);
        for (int word = 0; word < width; word++) {
            dropOthers(word, size, into);
        }
    }

    /** Returns the cached number of a row that {@link #findAll} missed, or -1. It looks in the key's second slot too. */
    public int find(int row) {
        int slot = slotOf(row);
        return holds(slot, row) ? numbers[slot] - 1 : holds(slot ^ 1, row) ? numbers[slot ^ 1] - 1 : -1;
    }

    private boolean holds(int slot, int row) {
        for (int word = 0; word < width; word++) {
            if (keys[slot * width + word] != words[word][row]) {
                return false;
            }
        }
        return numbers[slot] > 0;
    }

    /** Caches the number for a row of the current batch, evicting another key if necessary. */
    public void put(int row, int number) {
        for (long[] word : words) {
            if (word[row] == ColumnArrays.NONE) {
                return;
            }
        }
        int slot = numbers[slotOf(row)] == 0 ? slotOf(row) : slotOf(row) ^ 1;
        numbers[slot] = number + 1;
        for (int word = 0; word < width; word++) {
            keys[slot * width + word] = words[word][row];
        }
    }

    private void packText(Column column, long[] first, long[] second) {
        ColumnArrays.getEightBytes(column, 0, first);
        ColumnArrays.getEightBytes(column, Long.BYTES, second);
        ColumnArrays.getLengths(column, 0, column.size(), lengths);
        addLengths(second, column.size());
    }

    private void addLengths(long[] word, int size) {
        for (int row = 0; row < size; row++) {
            long length = lengths[row];
            word[row] = length < 0 || length >= TEXT_BYTES
                    ? ColumnArrays.NONE
                    : word[row] | length << (Long.SIZE - Byte.SIZE);
        }
    }

    private void mix(long[] word, int size) {
        for (int row = 0; row < size; row++) {
            hashes[row] = (hashes[row] + word[row]) * Hashing.MULTIPLIER;
        }
    }

    private void findNumbers(int size, int[] into) {
        for (int row = 0; row < size; row++) {
            into[row] = numbers[slotOf(row)] - 1;
        }
    }

    /** Makes a miss of each row that differs in one word from the key in its slot. */
    private void dropOthers(int word, int size, int[] into) {
        long[] own = words[word];
        for (int row = 0; row < size; row++) {
            long difference = keys[slotOf(row) * width + word] ^ own[row];
            into[row] |= (int) ((difference | -difference) >> (Long.SIZE - 1));
        }
    }

    private int slotOf(int row) {
        return (int) (hashes[row] >>> (Long.SIZE - SLOT_BITS));
    }
}

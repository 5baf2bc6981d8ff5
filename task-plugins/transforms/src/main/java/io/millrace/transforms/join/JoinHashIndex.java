package io.millrace.transforms.join;

import io.millrace.api.data.Batch;
import io.millrace.transforms.codec.ByteSink;
import io.millrace.transforms.hash.BytesHashTable;
import io.millrace.transforms.hash.LongHashTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The build side of a hash join: an index from each key to the right rows that have it. Thread-safe once built. */
final class JoinHashIndex {
    static final int NONE = -1;

    private final @Nullable LongHashTable byLong;
    private final BytesHashTable byBytes = new BytesHashTable();
    private final int[] firstOfBytes;
    private final int[] next;

    /** Indexes the first {@code size} rows, or throws at a repeated key that is not allowed. */
    JoinHashIndex(JoinSpec spec, Batch rows, int size) {
        JoinKeyReader keys = spec.keys().newRightReader();
        keys.read(rows);
        long[] longs = spec.keys().isOneLong() ? keys.longs() : new long[0];
        byLong = spec.keys().isOneLong() ? tableFor(keys, longs, size) : null;
        firstOfBytes = new int[byLong == null ? size : 0];
        next = new int[size];
        Arrays.fill(next, NONE);

        boolean backwards = spec.hasDuplicateRule(Lookup.DuplicateKeys.LAST);
        boolean chains = spec.duplicates().isEmpty();
        int[] lastOfFirst = new int[chains ? size : 0];
        ByteSink scratch = new ByteSink();
        for (int i = 0; i < size; i++) {
            int row = backwards ? size - 1 - i : i;
            int first = keys.canMatch(row) ? putIfAbsent(keys, longs, row, scratch) : row;
            if (first != row && spec.hasDuplicateRule(Lookup.DuplicateKeys.FAIL)) {
                throw spec.duplicateKeyError(rows, row);
            }
            if (chains) {
                if (first != row) {
                    next[lastOfFirst[first]] = row;
                }
                lastOfFirst[first] = row;
            }
        }
    }

    private static LongHashTable tableFor(JoinKeyReader keys, long[] values, int size) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            if (keys.canMatch(row)) {
                least = Math.min(least, values[row]);
                greatest = Math.max(greatest, values[row]);
            }
        }
        return new LongHashTable(size, least, greatest);
    }

    private int putIfAbsent(JoinKeyReader keys, long[] longs, int row, ByteSink scratch) {
        if (byLong != null) {
            return byLong.putIfAbsent(longs[row], row);
        }
        scratch.clear();
        keys.encode(row, scratch);
        int known = byBytes.size();
        int number = byBytes.add(scratch.array(), 0, scratch.length());
        if (number == known) {
            firstOfBytes[number] = row;
        }
        return firstOfBytes[number];
    }

    /**
     * Finds the first right row for each left key, or {@link #NONE}. One tight loop lets the CPU cache misses overlap.
     */
    void findFirst(JoinKeyReader keys, int count, int[] into) {
        if (byLong != null) {
            long[] values = keys.longs();
            for (int row = 0; row < count; row++) {
                into[row] = keys.canMatch(row) ? byLong.get(values[row]) : NONE;
            }
            return;
        }
        ByteSink key = new ByteSink();
        for (int row = 0; row < count; row++) {
            key.clear();
            keys.encode(row, key);
            int number = keys.canMatch(row) ? byBytes.find(key.array(), 0, key.length()) : NONE;
            into[row] = number < 0 ? NONE : firstOfBytes[number];
        }
    }

    /** Returns the next right row with the same key, or {@link #NONE}. */
    int next(int row) {
        return next[row];
    }
}

package io.millrace.transforms.join;

import io.millrace.api.flow.SpillFile;
import io.millrace.transforms.rows.ByteSink;
import io.millrace.transforms.rows.ExternalSorter;
import io.millrace.transforms.rows.RowCodec;
import io.millrace.transforms.rows.SortedCursor;

/** Goes through both sides in the order of their keys, and notes each left row's matches under that row's place. */
final class KeyMerge {
    private final Matching matching;
    private final SpillFile file;
    private final ExternalSorter.Input matches;
    private final ExternalSorter.Input unmatchedRight;
    private final KeyRows rows;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    private final ByteSink earliestRepeat = new ByteSink();
    private boolean matched;

    KeyMerge(Matching matching, SpillFile file, ExternalSorter.Input matches, ExternalSorter.Input unmatchedRight) {
        this.matching = matching;
        this.file = file;
        this.matches = matches;
        this.unmatchedRight = unmatchedRight;
        this.rows = new KeyRows(file);
    }

    void run(SortedCursor cursor) {
        while (cursor.next()) {
            if (cursor.startsKey()) {
                endKey();
            }
            if (cursor.order() < SortStrategy.LEFT) {
                addRight(cursor.bytes(), cursor.payloadStart(), cursor.payloadEnd());
            } else if (!rows.isEmpty()) {
                addMatch(cursor.bytes(), cursor.payloadStart());
            }
        }
        endKey();
        if (earliestRepeat.length() > 0) {
            RowCodec.Decoder decoder = new RowCodec(matching.keys().right()).newDecoder();
            decoder.decode(earliestRepeat.array(), Place.BYTES, 0);
            throw matching.repeatedKey(decoder.batch(1), 0);
        }
    }

    private void addRight(byte[] bytes, int start, int end) {
        if (matching.follows(Lookup.Duplicates.LAST)) {
            rows.clear();
        }
        if (rows.isEmpty() || matching.duplicates().isEmpty()) {
            rows.add(bytes, start, end);
        } else if (matching.follows(Lookup.Duplicates.FAIL) && isEarliestRepeat(Place.read(bytes, start))) {
            earliestRepeat.clear();
            earliestRepeat.put(bytes, start, end);
        }
    }

    private boolean isEarliestRepeat(Place place) {
        return earliestRepeat.length() == 0 || place.compareTo(Place.read(earliestRepeat.array(), 0)) < 0;
    }

    private void addMatch(byte[] bytes, int leftPlace) {
        matched = true;
        key.clear();
        key.put(bytes, leftPlace, leftPlace + Place.BYTES);
        payload.clear();
        rows.describe(payload);
        matches.add(key, 0, payload);
    }

    private void endKey() {
        if (!matched && matching.keepsUnmatchedRight()) {
            addUnmatched();
        }
        rows.clear();
        matched = false;
    }

    private void addUnmatched() {
        ByteSink description = new ByteSink();
        rows.describe(description);
        KeyRows.Reader reader = new KeyRows.Reader(file, description.array(), 0, description.length());
        while (reader.hasNext()) {
            byte[] bytes = reader.next();
            key.clear();
            key.put(bytes, reader.start(), reader.start() + Place.BYTES);
            payload.clear();
            payload.put(bytes, reader.start() + Place.BYTES, reader.end());
            unmatchedRight.add(key, 0, payload);
        }
    }
}

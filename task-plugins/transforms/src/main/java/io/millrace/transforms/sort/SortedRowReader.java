package io.millrace.transforms.sort;

import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.SplitReader;
import io.millrace.transforms.codec.RowCodec;
import io.millrace.transforms.sorter.ExternalSorter;
import io.millrace.transforms.sorter.SortedCursor;
import io.millrace.transforms.sorter.SortedRecords;
import java.util.OptionalDouble;

/**
 * Decodes the output of an {@link ExternalSorter} into batches, optionally dropping duplicate keys. Closing it frees
 * the sorter's memory for later components.
 */
final class SortedRowReader implements SplitReader {
    private final ExternalSorter sorter;
    private final SortedRecords records;
    private final RowCodec codec;
    private final boolean removeDuplicates;

    SortedRowReader(ExternalSorter sorter, RowCodec codec, boolean removeDuplicates) {
        this.sorter = sorter;
        this.records = sorter.finish();
        this.codec = codec;
        this.removeDuplicates = removeDuplicates;
    }

    @Override
    public ChunkWorker newWorker() {
        return new RangeWorker();
    }

    @Override
    public boolean mayEndEarly() {
        return true;
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.of(records.progress());
    }

    @Override
    public void close() {
        sorter.close();
    }

    private final class RangeWorker implements ChunkWorker {
        private final SortedCursor cursor = records.newCursor();
        private final RowCodec.Decoder decoder = codec.newDecoder();
        private final int[] positions = new int[codec.batchRows()];

        @Override
        public boolean takeChunk() {
            return cursor.takeRange();
        }

        @Override
        public void emitChunk(Emitter emitter) {
            for (int rows = findRows(); rows > 0; rows = findRows()) {
                decoder.clearAndBorrow(cursor.bytes());
                decoder.decodeAll(cursor.bytes(), positions, rows);
                emitter.emit(decoder.batch(rows));
            }
        }

        private int findRows() {
            int rows = 0;
            while (rows < positions.length && cursor.nextInRange()) {
                if (!removeDuplicates || cursor.startsKey()) {
                    positions[rows++] = cursor.payloadStart();
                }
            }
            return rows;
        }
    }
}

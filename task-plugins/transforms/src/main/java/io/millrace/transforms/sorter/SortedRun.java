package io.millrace.transforms.sorter;

import io.millrace.api.flow.SpillFile;
import java.nio.ByteBuffer;

/**
 * A run of an external merge sort: a sequence of sorted records, in memory or on disk. It is written once,
 * sequentially, and then read.
 */
interface SortedRun {
    void append(byte[] bytes, int offset, int length);

    long size();

    void read(long position, byte[] into, int at, int length);

    /** A run in off-heap memory, which the garbage collector never copies. */
    final class InMemory implements SortedRun {
        private final ByteBuffer buffer;

        InMemory(int size) {
            buffer = ByteBuffer.allocateDirect(size);
        }

        @Override
        public void append(byte[] bytes, int offset, int length) {
            buffer.put(bytes, offset, length);
        }

        @Override
        public long size() {
            return buffer.position();
        }

        @Override
        public void read(long position, byte[] into, int at, int length) {
            buffer.get((int) position, into, at, length);
        }
    }

    /** A run in a contiguous region of a spill file. Nothing else may append to the file while the run is written. */
    final class OnDisk implements SortedRun {
        private final SpillFile file;
        private long start;
        private long size;

        OnDisk(SpillFile file) {
            this.file = file;
        }

        @Override
        public void append(byte[] bytes, int offset, int length) {
            start = file.append(bytes, offset, length) - size;
            size += length;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public void read(long position, byte[] into, int at, int length) {
            file.read(start + position, into, at, length);
        }
    }
}

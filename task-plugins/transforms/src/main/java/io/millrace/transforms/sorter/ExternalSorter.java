package io.millrace.transforms.sorter;

import io.millrace.api.data.Batch;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.SpillFile;
import io.millrace.transforms.codec.ByteSink;
import io.millrace.transforms.codec.KeyEncoder;
import io.millrace.transforms.codec.RowBlock;
import io.millrace.transforms.codec.RowCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An external merge sort, which sorts any number of records within the memory budget. A record has a key, an order
 * number and a payload. Records come out by key as unsigned bytes, then by order number, then as they were added to
 * their input. No key may be a prefix of another, which holds for fixed-length keys and those of a {@link KeyEncoder}.
 *
 * <p>Each thread fills a {@link SorterInput}, which sorts one buffer at a time into a run. Runs stay in memory while
 * the budget allows, and otherwise spill to disk.
 */
public final class ExternalSorter implements AutoCloseable {
    /**
     * Buffer sizes in bytes. The minimum sizes are used even if the budget refuses them.
     *
     * @param minWindow the smallest read from a run, which decides how many runs can be merged at once
     * @param range the target size of the range that a cursor takes
     */
    record Sizes(int minBuffer, int maxBuffer, int minWindow, int minMerge, int maxMerge, int range) {
        static final Sizes STANDARD = new Sizes(256 << 10, 16 << 20, 8 << 10, 512 << 10, 8 << 20, 1 << 20);
    }

    private final FlowContext context;
    private final Sizes sizes;
    private final List<SorterInput> inputs = new CopyOnWriteArrayList<>();
    private final List<SpillFile> files = new CopyOnWriteArrayList<>();
    private final AtomicLong reserved = new AtomicLong();

    /** Takes no memory until records arrive. */
    public ExternalSorter(FlowContext context) {
        this(context, Sizes.STANDARD);
    }

    ExternalSorter(FlowContext context, Sizes sizes) {
        this.context = context;
        this.sizes = sizes;
    }

    /** Returns an input for one thread. Thread-safe. */
    public SorterInput newInput() {
        SorterInput input = new SorterInput();
        inputs.add(input);
        return input;
    }

    /** Finishes any input that is still open, and returns the result. Call it once, when no thread adds any more. */
    public SortedRecords finish() {
        List<SortedRun> runs = new ArrayList<>();
        int window = sizes.minWindow();
        for (SorterInput input : inputs) {
            input.finish();
            runs.addAll(input.runs);
            window = Math.max(window, input.largestRecord);
        }
        inputs.clear();
        int mergeBytes = reserveMerge(Math.max(2L * sizes.range(), (long) runs.size() * window));
        int fanIn = Math.max(2, mergeBytes / window);
        while (runs.size() > fanIn) {
            runs = mergeSome(runs, fanIn, window);
        }
        return read(runs, Math.max(window, mergeBytes / Math.max(2, runs.size())), mergeBytes);
    }

    /** Gives back the memory and removes the files. The result cannot be read afterwards. */
    @Override
    public void close() {
        inputs.clear();
        files.forEach(SpillFile::close);
        files.clear();
        context.memory().release(reserved.getAndSet(0));
    }

    /** Returns the size of all windows together. Each thread's range can be as large again. */
    private int reserveMerge(long wanted) {
        long bytes = Math.min(wanted, sizes.maxMerge());
        while (bytes > sizes.minMerge() && !reserve(bytes * (context.threads() + 1))) {
            bytes = bytes * 3 / 4;
        }
        return (int) Math.max(bytes, sizes.minMerge());
    }

    private SortedRecords read(List<SortedRun> runs, int window, int mergeBytes) {
        return new SortedRecords(runs, window, Math.min(sizes.range(), mergeBytes) / 2, context.cancellation());
    }

    /** Does one merge pass, merging as few runs as possible. It merges adjacent runs, so that ties keep their order. */
    private List<SortedRun> mergeSome(List<SortedRun> runs, int fanIn, int window) {
        SpillFile file = newFile();
        RunWriter writer = new RunWriter();
        ByteSink range = new ByteSink();
        ByteSink previous = new ByteSink();
        List<SortedRun> fewer = new ArrayList<>();
        int next = 0;
        for (int excess = runs.size() - fanIn; excess > 0 && next < runs.size() - 1; ) {
            int count = Math.min(Math.min(fanIn, excess + 1), runs.size() - next);
            SortedRecords records = read(runs.subList(next, next + count), window, sizes.minMerge());
            SortedRun merged = new SortedRun.OnDisk(file);
            while (records.take(range, previous)) {
                writer.write(range, merged);
            }
            fewer.add(merged);
            next += count;
            excess -= count - 1;
        }
        fewer.addAll(runs.subList(next, runs.size()));
        return fewer;
    }

    private SpillFile newFile() {
        SpillFile file = context.newSpillFile();
        files.add(file);
        return file;
    }

    private boolean reserve(long bytes) {
        boolean granted = context.memory().tryReserve(bytes);
        if (granted) {
            reserved.addAndGet(bytes);
        }
        return granted;
    }

    private void release(long bytes) {
        reserved.addAndGet(-bytes);
        context.memory().release(bytes);
    }

    /**
     * Reserves memory for a run only if a quarter of the budget stays free for buffers, without which any sorter is far
     * slower.
     */
    private boolean reserveRun(int bytes) {
        long spare = context.memory().limit() / 4;
        boolean granted = reserve(bytes + spare);
        if (granted) {
            release(spare);
        }
        return granted;
    }

    /** Buffers and sorts the records that one thread adds. */
    public final class SorterInput {
        private final List<SortedRun> runs = new ArrayList<>();
        private RowBlock block = new RowBlock();
        private ByteSink buffer = new ByteSink();
        private RunWriter writer = new RunWriter();
        private @Nullable SpillFile file;
        private int allowance = sizes.minBuffer();
        private int used;
        private int largestRecord;

        private SorterInput() {}

        /** Adds a copy of a record. The order is not negative. */
        public void add(ByteSink key, long order, ByteSink payload) {
            int record = RecordLayout.begin(buffer);
            buffer.put(key.array(), 0, key.length());
            RecordLayout.endKey(buffer, record, order);
            buffer.put(payload.array(), 0, payload.length());
            end(record);
            makeRoom();
        }

        /** Adds a record for each row of a batch, with the whole row as its payload. */
        public void add(Batch batch, KeyEncoder keys, long order, RowCodec rows) {
            add(batch, keys, order, batch, rows);
        }

        /**
         * As {@link #add(Batch, KeyEncoder, long, RowCodec)}, but the payload comes from {@code kept}, which has other
         * columns of the same rows.
         */
        public void add(Batch batch, KeyEncoder keys, long order, Batch kept, RowCodec rows) {
            for (int first = 0; first < batch.size(); ) {
                int count = block.fill(rows, kept, first);
                addBlock(batch, keys, order, first, count);
                first += count;
                makeRoom();
            }
            block.trim();
        }

        private void addBlock(Batch batch, KeyEncoder keys, long order, int first, int count) {
            boolean loaded = keys.load(batch, first, count);
            for (int i = 0; i < count; i++) {
                int record = RecordLayout.begin(buffer);
                if (loaded) {
                    keys.encodeLoaded(i, buffer);
                } else {
                    keys.encode(batch, first + i, buffer);
                }
                RecordLayout.endKey(buffer, record, order);
                block.copy(i, buffer);
                end(record);
            }
        }

        /** Sorts what is left and gives up the buffer. Optional, but lets all threads do so at once. */
        public void finish() {
            writeRun();
            buffer = new ByteSink();
            block = new RowBlock();
            writer = new RunWriter();
            release(allowance - sizes.minBuffer());
            allowance = sizes.minBuffer();
        }

        private void end(int record) {
            RecordLayout.end(buffer, record);
            int size = buffer.length() - record;
            largestRecord = Math.max(largestRecord, size);
            used += size + RadixSorter.BYTES_PER_RECORD;
        }

        private void makeRoom() {
            while (used >= allowance) {
                if (!growBuffer()) {
                    writeRun();
                }
            }
        }

        private boolean growBuffer() {
            long most = Math.min(sizes.maxBuffer(), context.memory().limit() / 4 / context.threads());
            int more = (int) Math.min(allowance, most - allowance);
            if (more <= 0 || !reserve(more)) {
                return false;
            }
            allowance += more;
            buffer.ensureCapacity(allowance + sizes.minBuffer()); // The last rows go past the allowance.
            return true;
        }

        private void writeRun() {
            if (buffer.length() == 0) {
                return;
            }
            context.cancellation().throwIfCancelled();
            SortedRun run = reserveRun(buffer.length())
                    ? new SortedRun.InMemory(buffer.length())
                    : new SortedRun.OnDisk(file());
            writer.write(buffer, run);
            runs.add(run);
            buffer.clear();
            used = 0;
        }

        private SpillFile file() {
            if (file == null) {
                file = newFile();
            }
            return file;
        }
    }
}

package io.millrace.web.record;

import io.millrace.api.MillraceException;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.SplitReader;
import io.millrace.toolkit.table.RowBatcher;
import io.millrace.web.scan.JsonBuffer;
import io.millrace.web.scan.JsonSpan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The split reader for one JSON or XML document. It reads records sequentially, and its workers parse and convert chunks
 * of them to rows in parallel.
 */
final class DocumentReader implements SplitReader {
    /**
     * How many records are parsed into trees once one had to be. Each change between the two paths ends a batch, and
     * batches of a row or two would cost more than the fast path saves.
     */
    private static final int MIN_PARSED_RUN = 16;

    private final RecordSourcePlan plan;
    private final SourceDocument document;
    private final FlowContext context;
    private final ColumnExtractor tree;
    private final SourceDocument.Input content;
    private final AtomicInteger chunksInWork = new AtomicInteger();
    private RecordFormat.@Nullable Reader reader;
    private long groupCount;
    private boolean ended;
    private boolean endedEarly;
    private boolean skimmed;
    private volatile boolean sharesLines;
    private long lastLine;

    DocumentReader(RecordSourcePlan plan, SourceDocument document, FlowContext context) {
        this.plan = plan;
        this.document = document;
        this.context = context;
        this.tree = plan.newExtractor();
        try {
            this.content = document.open();
        } catch (IOException e) {
            throw document.unreadable(e);
        }
    }

    @Override
    public ChunkWorker newWorker() {
        return new Worker();
    }

    private final class Worker implements ChunkWorker {
        private final RowBatcher rows = plan.newBatcher(document);
        private final List<RecordGroup> groups = new ArrayList<>();
        private final JsonBuffer bytes = new JsonBuffer();
        private final SpanBatcher spanRows = plan.newSpanBatcher(document);
        private final TokenExtractor fastPath = new TokenExtractor(tree, bytes, spanRows.spans());
        private long groupsBefore;

        /**
         * A read failure, thrown only after the rows before it are emitted, so that the earliest error is the one
         * reported.
         */
        private @Nullable MillraceException failure;

        @Override
        public boolean takeChunk() {
            groups.clear();
            bytes.clear();
            groupsBefore = groupCount;
            failure = null;
            try {
                cut(groups, bytes);
            } catch (MillraceException e) {
                failure = e;
                ended = true;
            }
            boolean taken = failure != null || !groups.isEmpty();
            if (taken) {
                chunksInWork.incrementAndGet();
            }
            return taken;
        }

        @Override
        public void emitChunk(Emitter emitter) {
            int next = 0;
            while (next < groups.size()) {
                next = plan.expandsNothing() ? addUnparsed(next, emitter) : next;
                next = addParsed(next, emitter);
            }
            rows.flush(emitter);
            fastPath.flush();
            if (failure != null) {
                throw failure;
            }
            chunksInWork.decrementAndGet();
        }

        /** Emits groups by the fast path, and returns the index of the first that it declines. */
        private int addUnparsed(int from, Emitter emitter) {
            int next = from;
            while (next < groups.size() && fastPath.extract(groups.get(next), position(next), spanRows.nextRow())) {
                if (next == from) {
                    rows.flush(emitter);
                }
                if (spanRows.add(origin(next++))) {
                    flushSpans(emitter);
                }
            }
            if (next > from) {
                plan.noteUnexpandedRecord();
                flushSpans(emitter);
            }
            return next;
        }

        private void flushSpans(Emitter emitter) {
            spanRows.flush(bytes.bytes(), this::recordText, DocumentReader.this::locate, emitter);
        }

        private String recordText(long origin) {
            RecordGroup group = groups.get((int) origin - (int) position(0));
            return JsonText.of(group.records().get(0));
        }

        /** Emits a run of groups by way of their trees, and returns the index after it. */
        private int addParsed(int from, Emitter emitter) {
            int end = from + 1;
            int next = from;
            for (; next < Math.min(end, groups.size()); next++) {
                long position = position(next);
                long origin = origin(next);
                for (RecordNode record : parse(groups.get(next), origin, emitter)) {
                    plan.forEachRow(
                            record,
                            row -> rows.add(
                                    tree.extract(row, position),
                                    origin,
                                    () -> JsonText.of(row),
                                    cell -> locate(origin),
                                    emitter));
                    end = from + MIN_PARSED_RUN;
                }
            }
            return next;
        }

        private long position(int index) {
            return groupsBefore + index + 1;
        }

        private long origin(int index) {
            return (groups.get(index).line() << Integer.SIZE) | Integer.toUnsignedLong((int) position(index));
        }

        /** Rejects a malformed line, which has no records. */
        private List<RecordNode> parse(RecordGroup group, long origin, Emitter emitter) {
            try {
                return group.records();
            } catch (MalformedLineException bad) {
                rows.flush(emitter);
                emitter.rejectRecord(origin, bad.raw(), "", bad.getMessage());
                return List.of();
            } catch (MillraceException fatal) {
                rows.flush(emitter);
                throw fatal;
            }
        }
    }

    private void cut(List<RecordGroup> into, JsonBuffer bytes) {
        try {
            if (reader == null) {
                reader = plan.read(document, content);
            }
            long weight = 0;
            while (!ended && weight < context.chunkBytes()) {
                RecordGroup group = reader.next(bytes);
                ended = group == null;
                if (group != null) {
                    into.add(group);
                    groupCount++;
                    weight += group.estimatedBytes();
                    if (group.line() == lastLine) {
                        sharesLines = true;
                    }
                    lastLine = group.line();
                }
            }
        } catch (IOException e) {
            throw document.unreadable(e);
        }
    }

    @Override
    public boolean mayEndEarly() {
        return true;
    }

    @Override
    public void endEarly(long neededChunks) throws IOException {
        endedEarly = true;
        content.verifyChecksum();
        plan.finishedEarly(document, tree, neededChunks, context);
    }

    /**
     * Notes the fields of the records in the next chunks, without emitting rows. A record that cannot be parsed is past
     * the rows that were needed, so it is no error. Closing the reader then reports on these records alone.
     */
    void skim(long chunks) {
        List<RecordGroup> groups = new ArrayList<>();
        JsonBuffer bytes = new JsonBuffer();
        long[] cells = new long[tree.columnCount()];
        TokenExtractor fastPath = new TokenExtractor(tree, bytes, cells);
        for (long chunk = 0; chunk < chunks && !ended; chunk++) {
            groups.clear();
            bytes.clear();
            long position = groupCount;
            try {
                cut(groups, bytes);
            } catch (MillraceException unneeded) {
                ended = true;
            }
            for (RecordGroup group : groups) {
                position++;
                Arrays.fill(cells, JsonSpan.ABSENT);
                if (plan.expandsNothing() && fastPath.extract(group, position, 0)) {
                    plan.noteUnexpandedRecord();
                } else {
                    noteFields(group, position);
                }
            }
        }
        fastPath.flush();
        skimmed = true;
    }

    private void noteFields(RecordGroup group, long position) {
        try {
            group.records().forEach(record -> plan.forEachRow(record, row -> tree.extract(row, position)));
        } catch (MillraceException unneeded) {
            // It has no fields to note.
        }
    }

    /** Returns whether the records so far lack a column's field, or have another in its place in some part. */
    boolean lacksField() {
        return !tree.absentColumns().isEmpty()
                || !tree.replacedFields(groupCount).isEmpty();
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.of(content.progress());
    }

    /** Many documents are one long line, where only a record's number helps. */
    @Override
    public String locate(long origin) {
        return document.name() + ", line " + (origin >>> Integer.SIZE)
                + (sharesLines ? ", record " + Integer.toUnsignedLong((int) origin) : "");
    }

    @Override
    public void close() throws IOException {
        content.close();
        if (skimmed || (ended && !endedEarly && chunksInWork.get() == 0)) {
            plan.finished(document, tree, groupCount, context.events());
        }
    }
}

package io.millrace.flatfile.source;

import io.millrace.api.Events;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.SplitReader;
import io.millrace.flatfile.parse.ChunkSplitter;
import io.millrace.flatfile.parse.FileLayout;
import io.millrace.flatfile.parse.FlatFileInput;
import io.millrace.flatfile.parse.ParseErrors;
import io.millrace.flatfile.parse.TotalRowIndex;
import io.millrace.flatfile.parse.Utf8Input;
import io.millrace.flatfile.scan.ChunkBuffer;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The split reader for one flat file, or one part of it. It cuts chunks sequentially, and its workers parse them in
 * parallel.
 */
final class FlatFileReader implements SplitReader {
    private final FlatFileSourcePlan plan;
    private final FlatFileInput file;
    private final FileLayout layout;
    private final TotalRowIndex totals;
    private final Utf8Input input;
    private final ChunkSplitter splitter;
    private final Events events;
    private final AtomicBoolean reportedEmptyRows = new AtomicBoolean();
    private volatile double progress;

    FlatFileReader(FlatFileSourcePlan plan, FlatFileInput file, FilePart part, FlowContext context) {
        FileLayout whole = plan.detectLayout(file);
        this.plan = plan;
        this.file = file;
        this.layout = part.from() == 0 ? whole : whole.fromLine(part.line());
        this.events = context.events();
        this.totals = new TotalRowIndex(file, whole, part.from() == 0 ? events::information : note -> {});
        this.input = Utf8Input.of(file, part.from(), part.to());
        this.splitter =
                new ChunkSplitter(input, layout, new ParseErrors(file, layout.fieldNames()), context.chunkBytes());
    }

    @Override
    public ChunkWorker newWorker() {
        ChunkBuffer chunk = new ChunkBuffer();
        ChunkParser parser = new ChunkParser(plan, file, layout, totals, this::skippedEmptyRow);
        return new ChunkWorker() {
            @Override
            public boolean takeChunk() {
                boolean taken = splitter.next(chunk);
                progress = input.progress();
                return taken;
            }

            @Override
            public void emitChunk(Emitter emitter) {
                parser.parse(chunk, emitter);
            }
        };
    }

    private void skippedEmptyRow() {
        if (!reportedEmptyRows.getAndSet(true)) {
            events.information("Empty rows of " + file.name()
                    + " are skipped. Turn on \"keepEmptyRows\" to read them as rows of nulls.");
        }
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.of(progress);
    }

    @Override
    public boolean mayEndEarly() {
        return true;
    }

    @Override
    public void endEarly(long neededChunks) {
        input.verifyChecksum();
    }

    @Override
    public String locate(long origin) {
        return file.place(origin);
    }

    @Override
    public void close() {
        input.close();
    }
}

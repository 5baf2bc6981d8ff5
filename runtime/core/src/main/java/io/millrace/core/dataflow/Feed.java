package io.millrace.core.dataflow;

import io.millrace.api.flow.SplitReader;
import java.io.IOException;

/** Where the chunks of one {@link SplitRun} come from: a split, or a spool. */
@FunctionalInterface
interface Feed {
    Taker newTaker();

    /** Words a row's origin, or gives "". */
    default String locate(long origin) {
        return "";
    }

    /** One thread's share. */
    interface Taker {
        /** Called by one thread at a time. Returns false at the end. */
        boolean take() throws IOException;

        void process(Chunk chunk, Lane lane) throws IOException;
    }

    /** Returns the chunks of a source's split, or of the rows that a gatherer held back, whose origins name nothing. */
    static Feed of(SplitReader reader, PlannedComponent component) {
        return new Feed() {
            @Override
            public Taker newTaker() {
                SplitReader.ChunkWorker worker = reader.newWorker();
                return new Taker() {
                    @Override
                    public boolean take() throws IOException {
                        return worker.takeChunk();
                    }

                    @Override
                    public void process(Chunk chunk, Lane lane) throws IOException {
                        worker.emitChunk(lane.entrance(component, chunk, () -> {}));
                    }
                };
            }

            @Override
            public String locate(long origin) {
                return component.plan() instanceof PlannedComponent.Reading ? reader.locate(origin) : "";
            }
        };
    }
}

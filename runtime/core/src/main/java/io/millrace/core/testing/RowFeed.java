package io.millrace.core.testing;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Table;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.flow.SplitReader;
import io.millrace.core.plugin.CoreTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stands in for a source, with the rows for each of its outputs. */
@ComponentInfo(id = "stand-in", name = "Stand-in Source", description = "Gives a test's rows.")
record RowFeed(Map<String, Table> byOutput) implements Source<CoreTypes.NoSettings>, SourcePlan {
    @Override
    public SourcePlan plan(CoreTypes.NoSettings settings, PlanContext context) {
        return this;
    }

    @Override
    public Schema schema() {
        return outputs().get(0).schema();
    }

    @Override
    public List<Output> outputs() {
        return byOutput.entrySet().stream()
                .map(each -> new Output(each.getKey(), each.getValue().schema()))
                .toList();
    }

    @Override
    public List<Split> splits(FlowContext context) {
        return List.of(opening -> new Reader(List.copyOf(byOutput.values()), new AtomicBoolean()));
    }

    private record Reader(List<Table> tables, AtomicBoolean taken) implements SplitReader, SplitReader.ChunkWorker {
        @Override
        public ChunkWorker newWorker() {
            return this;
        }

        @Override
        public boolean takeChunk() {
            return !taken.getAndSet(true);
        }

        @Override
        public void emitChunk(Emitter emitter) {
            for (int output = 0; output < tables.size(); output++) {
                emitter.emit(output, batchOf(tables.get(output)));
            }
        }

        @Override
        public void close() {}
    }

    private static Batch batchOf(Table table) {
        int size = table.rows().size();
        List<Column> columns = new ArrayList<>();
        for (int column = 0; column < table.schema().size(); column++) {
            ColumnBuilder values =
                    new ColumnBuilder(table.schema().field(column).type());
            for (int row = 0; row < size; row++) {
                values.setObject(row, table.rows().get(row).get(column));
            }
            columns.add(values.build(size));
        }
        ColumnBuilder numbers = new ColumnBuilder(DataType.LONG);
        for (int row = 0; row < size; row++) {
            numbers.setLong(row, row + 1L);
        }
        return new Batch(table.schema(), columns, size).withOrigins(numbers.build(size));
    }
}

package io.millrace.testkit;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Value;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.FlowContext;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Split;
import io.millrace.api.flow.SplitReader;
import io.millrace.api.flow.WriterContext;
import io.millrace.api.setting.Setting;
import io.millrace.api.task.Enumerator;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import io.millrace.core.json.Json;
import io.millrace.core.model.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A source and a destination whose rows are in memory. Settings are plain data, so they find their rows by a key. */
final class TestRows implements AutoCloseable {
    private static final Map<String, Object> LENT = new ConcurrentHashMap<>();

    private final List<String> keys = new ArrayList<>();

    record Input(Schema schema, List<List<?>> rows, int batchRows) {}

    static final class Collected {
        private final List<List<@Nullable Object>> rows = new ArrayList<>();
        private Schema schema = Schema.EMPTY;

        List<List<@Nullable Object>> rows() {
            return rows;
        }

        Schema schema() {
            return schema;
        }
    }

    Step feed(String name, Input input) {
        return lend(Step.of(name, "test-feed"), input);
    }

    Step collect(String name, Collected into) {
        return lend(Step.of(name, "test-collect"), into);
    }

    /** Returns a task that notes the variables each time that it runs. */
    Step probe(String name, List<Enumerator.Pass> into) {
        return lend(Step.of(name, "test-probe"), new Seen(into));
    }

    private record Seen(List<Enumerator.Pass> passes) {}

    private Step lend(Step step, Object rows) {
        String key = UUID.randomUUID().toString();
        keys.add(key);
        LENT.put(key, rows);
        return step.withSettings(Json.Members.EMPTY.with("key", new Json.Text(key)));
    }

    @Override
    public void close() {
        keys.forEach(LENT::remove);
    }

    public record Settings(@Setting(label = "Key") String key) {
        <T> T lent(Class<T> type) {
            return type.cast(Objects.requireNonNull(LENT.get(key)));
        }
    }

    @ComponentInfo(id = "test-feed", name = "Test Feed", description = "Emits a test's rows.")
    public static final class Feed implements Source<Settings> {
        @Override
        public SourcePlan plan(Settings settings, PlanContext context) {
            Input input = settings.lent(Input.class);
            return new SourcePlan() {
                @Override
                public Schema schema() {
                    return input.schema();
                }

                @Override
                public List<Split> splits(FlowContext flow) {
                    return List.of(opening -> new Reader(input));
                }
            };
        }
    }

    private static final class Reader implements SplitReader {
        private final Input input;
        private int taken;

        Reader(Input input) {
            this.input = input;
        }

        @Override
        public ChunkWorker newWorker() {
            return new ChunkWorker() {
                private int start;
                private int end;

                @Override
                public boolean takeChunk() {
                    start = taken;
                    end = Math.min(input.rows().size(), start + input.batchRows());
                    taken = end;
                    return start < end;
                }

                @Override
                public void emitChunk(Emitter emitter) {
                    emitter.emit(batch(start, end - start));
                }
            };
        }

        private Batch batch(int start, int size) {
            List<Column> columns = new ArrayList<>();
            for (int column = 0; column < input.schema().size(); column++) {
                ColumnBuilder values =
                        new ColumnBuilder(input.schema().field(column).type());
                for (int row = 0; row < size; row++) {
                    values.setObject(row, input.rows().get(start + row).get(column));
                }
                columns.add(values.build(size));
            }
            ColumnBuilder numbers = new ColumnBuilder(DataType.LONG);
            for (int row = 0; row < size; row++) {
                numbers.setLong(row, start + row + 1L);
            }
            return new Batch(input.schema(), columns, size).withOrigins(numbers.build(size));
        }

        @Override
        public void close() {}
    }

    @ComponentInfo(id = "test-collect", name = "Test Collector", description = "Keeps rows for a test.")
    public static final class Collect implements Destination<Settings> {
        @Override
        public DestinationPlan<Batch> plan(Settings settings, PlanContext context) {
            Collected into = settings.lent(Collected.class);
            return new DestinationPlan<>() {
                @Override
                public Encoder<Batch> newEncoder(FlowContext flow) {
                    return Batch::copy;
                }

                @Override
                public Writer<Batch> open(WriterContext writing) {
                    into.schema = context.input();
                    return batch -> {
                        for (int row = 0; row < batch.size(); row++) {
                            List<@Nullable Object> values = new ArrayList<>();
                            for (Column column : batch.columns()) {
                                values.add(column.getObject(row));
                            }
                            into.rows.add(values);
                        }
                    };
                }
            };
        }
    }

    @TaskInfo(id = "test-probe", name = "Test Probe", description = "Notes the variables for a test.")
    public static final class Probe implements Task<Settings> {
        @Override
        public void execute(Settings settings, TaskContext context) {
            Map<String, Object> values = new HashMap<>();
            for (String name : context.variables().names()) {
                if (name.startsWith("User::")) {
                    context.variables().find(name).map(Value::object).ifPresent(value -> values.put(name, value));
                }
            }
            settings.lent(Seen.class).passes().add(new Enumerator.Pass("", values));
        }
    }
}

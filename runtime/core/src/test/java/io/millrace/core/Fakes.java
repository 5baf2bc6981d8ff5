package io.millrace.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Batch;
import io.millrace.api.data.ColumnBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.DestinationPlan;
import io.millrace.api.flow.PlanContext;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.SourcePlan;
import io.millrace.api.flow.Transformation;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.setting.Setting;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A plugin of each role that does what a test lends it, and rows of one number for them to move. */
public final class Fakes {
    public static final Schema NUMBERS = Schema.of(new Field("n", DataType.LONG));

    /** Only so that a broken build fails instead of hanging. */
    static final int PATIENCE_SECONDS = 60;

    static final List<Class<?>> PLUGINS =
            List.of(FakeTask.class, FakeSource.class, FakeTransformation.class, FakeDestination.class);

    private static final Map<String, Object> LENT = new ConcurrentHashMap<>();
    private static final AtomicInteger KEYS = new AtomicInteger();

    private Fakes() {}

    static String lend(Object behaviour) {
        String key = "key" + KEYS.incrementAndGet();
        LENT.put(key, behaviour);
        return key;
    }

    static void forget(String key) {
        LENT.remove(key);
    }

    /** Waits as a plugin should, giving up on Stop. */
    public static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
    }

    public static void awaitIgnoringStop(CompletableFuture<?> release) {
        release.join();
    }

    public static Batch batchOf(List<Long> numbers) {
        ColumnBuilder column = new ColumnBuilder(DataType.LONG);
        for (int row = 0; row < numbers.size(); row++) {
            column.setLong(row, numbers.get(row));
        }
        return new Batch(NUMBERS, List.of(column.build(numbers.size())), numbers.size());
    }

    public static List<Long> numbersOf(Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> (Long) batch.column(0).getObject(row))
                .toList();
    }

    @FunctionalInterface
    public interface Work {
        void run(TaskContext context) throws Exception;
    }

    public record Key(@Setting(label = "Key") String key) {}

    @TaskInfo(id = "task", name = "Fake Task", description = "", declaresSideEffects = true)
    public static final class FakeTask implements Task<Key> {
        @Override
        public void execute(Key settings, TaskContext context) throws Exception {
            ((Work) LENT.get(settings.key())).run(context);
        }
    }

    @ComponentInfo(id = "source", name = "Fake Source", description = "")
    public static final class FakeSource implements Source<Key> {
        @Override
        public SourcePlan plan(Key settings, PlanContext context) {
            return (SourcePlan) LENT.get(settings.key());
        }
    }

    @ComponentInfo(id = "transformation", name = "Fake Transformation", description = "")
    public static final class FakeTransformation implements Transformation<Key> {
        @Override
        public TransformationPlan plan(Key settings, PlanContext context) {
            return (TransformationPlan) LENT.get(settings.key());
        }
    }

    @ComponentInfo(id = "destination", name = "Fake Destination", description = "")
    public static final class FakeDestination implements Destination<Key> {
        @Override
        public DestinationPlan<?> plan(Key settings, PlanContext context) {
            return (DestinationPlan<?>) LENT.get(settings.key());
        }
    }
}

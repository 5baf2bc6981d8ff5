package io.millrace.core.dataflow;

import static io.millrace.core.TestPackages.flowOf;
import static io.millrace.core.dataflow.FakeTransformations.refusing;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Batch;
import io.millrace.api.flow.Emitter;
import io.millrace.api.flow.Output;
import io.millrace.api.flow.TransformationPlan;
import io.millrace.api.flow.Worker;
import io.millrace.core.Fakes;
import io.millrace.core.TestPackages;
import io.millrace.core.dataflow.rows.BadRowSearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that ordered components end their source and run ahead, with the same results. */
class StagePlanTest {
    private static final class Source extends NumberSource {
        private final boolean mayEndEarly;
        private final AtomicLong furthest = new AtomicLong();

        Source(boolean mayEndEarly, int... splitSizes) {
            super(0, splitSizes);
            this.mayEndEarly = mayEndEarly;
        }

        @Override
        boolean mayEndEarly() {
            return mayEndEarly;
        }

        @Override
        public void onTake(long firstOfChunk) {
            furthest.set(firstOfChunk);
        }
    }

    private static TransformationPlan taking(int rows) {
        return new TransformationPlan(
                        TransformationPlan.Shape.ORDERED, List.of(Output.main(Fakes.NUMBERS)), flow -> new Worker() {
                            private int left = rows;

                            @Override
                            public void process(Batch batch, Emitter emitter) {
                                int count = Math.min(left, batch.size());
                                left -= count;
                                emitter.emit(BadRowSearch.range(batch, 0, count));
                            }

                            @Override
                            public boolean needsMoreRows() {
                                return left > 0;
                            }
                        })
                .withoutSideEffects();
    }

    @Property(tries = 200, seed = "7")
    void rowsAndErrorsDoNotDependOnThreadsOrChunks(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        boolean mayEnd = random.nextBoolean();
        int take = 1 + random.nextInt(70);
        int badBefore = random.nextInt(120);
        int badAfter = random.nextInt(120);
        try (TestPackages packages = new TestPackages()) {
            packages.tune(1 + random.nextInt(4), 1 + random.nextInt(9), true);
            RecordingDestination sink = new RecordingDestination();

            List<String> errors = packages.run(flowOf(
                            packages.source("Read", new Source(mayEnd, 40, 20)),
                            packages.transformation(
                                    "Before",
                                    "Read",
                                    refusing(number -> number == badBefore).withoutSideEffects()),
                            packages.transformation("Take", "Before", taking(take)),
                            packages.transformation("After", "Take", refusing(number -> number == badAfter)),
                            packages.destination("Write", "After", sink)))
                    .errors();

            int passed = Math.min(take, 60);
            if (badAfter < Math.min(passed, badBefore)) {
                assertThat(errors).singleElement().asString().endsWith("Bad " + badAfter + ".");
            } else if (badBefore < (mayEnd ? passed : 60)) {
                assertThat(errors).singleElement().asString().endsWith("Bad " + badBefore + ".");
            } else {
                assertThat(errors).isEmpty();
                assertThat(sink.rows)
                        .isEqualTo(LongStream.range(0, passed).boxed().toList());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"true, false, false", "false, false, true", "true, true, true"})
    void theSourceEndsEarlyOnlyIfNothingElseNeedsIt(boolean mayEnd, boolean branches, boolean isReadWhole)
            throws IOException {
        try (TestPackages packages = new TestPackages()) {
            Source source = new Source(mayEnd, 500, 500);

            TestPackages.Run run = packages.run(flowOf(
                    packages.source("Read", source),
                    packages.transformation("Take", "Read", taking(5)),
                    packages.destination("Write", branches ? "Read" : "Take", new RecordingDestination())));

            assertThat(run.errors()).isEmpty();
            assertThat(source.furthest.get() >= 500).isEqualTo(isReadWhole);
        }
    }

    /** Runs a random tree of components, and returns its errors or else the rows of each leaf. */
    private static List<?> runTree(long seed, int threads) throws IOException {
        Random random = new Random(seed);
        try (TestPackages packages = new TestPackages()) {
            packages.tune(threads, 1 + random.nextInt(9), true);
            List<String> steps = new ArrayList<>(List.of(packages.source("Read", new Source(true, 70, 30))));
            List<String> outputs = new ArrayList<>(List.of("Read"));
            int size = 2 + random.nextInt(8);
            int withSideEffects = random.nextInt(size);
            for (int i = 0; i < size; i++) {
                int kind = random.nextInt(8);
                int bad = random.nextInt(200);
                TransformationPlan plan = switch (kind) {
                    case 0 -> FakeTransformations.routing(number -> number % 3 == 0);
                    case 1 -> FakeTransformations.doubling();
                    case 2 -> taking(1 + bad / 2);
                    case 3, 4 -> FakeTransformations.thinning();
                    default -> refusing(number -> number >= bad);
                };
                String from = outputs.get(random.nextBoolean() ? outputs.size() - 1 : random.nextInt(outputs.size()));
                steps.add(packages.transformation(
                        "T" + i, from, i == withSideEffects ? plan : plan.withoutSideEffects()));
                outputs.addAll(kind == 0 ? List.of("T" + i + ".Yes", "T" + i + ".No") : List.of("T" + i));
            }
            List<List<Long>> leaves = new ArrayList<>();
            for (String output : outputs.subList(Math.max(0, outputs.size() - 1 - random.nextInt(3)), outputs.size())) {
                List<Long> rows = new ArrayList<>();
                steps.add(packages.transformation("Leaf" + leaves.size(), output, recording(rows)));
                leaves.add(rows);
            }
            List<String> errors =
                    packages.run(flowOf(steps.toArray(String[]::new))).errors();
            return errors.isEmpty() ? leaves : errors;
        }
    }

    private static TransformationPlan recording(List<Long> rows) {
        return new TransformationPlan(
                        TransformationPlan.Shape.ORDERED,
                        List.of(Output.main(Fakes.NUMBERS)),
                        flow -> (batch, emitter) -> rows.addAll(Fakes.numbersOf(batch)))
                .withoutSideEffects();
    }

    @Property(tries = 400, seed = "11")
    void anyTreeGivesTheRowsAndErrorOfOneThread(@ForAll long seed) throws IOException {
        assertThat(runTree(seed, 4)).isEqualTo(runTree(seed, 1));
    }

    /** Lets no batch through until two threads are in it. */
    private static TransformationPlan meeting() {
        CountDownLatch arrivals = new CountDownLatch(2);
        return FakeTransformations.rowWise((batch, emitter) -> {
                    arrivals.countDown();
                    try {
                        assertThat(arrivals.await(1, TimeUnit.MINUTES)).isTrue();
                    } catch (InterruptedException e) {
                        throw new CancellationException();
                    }
                    emitter.emit(batch);
                })
                .withoutSideEffects();
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false"})
    void stepsAfterAnOrderedComponentRunOnSeveralThreads(boolean emitsAtEnd, boolean onBranch) throws IOException {
        try (TestPackages packages = new TestPackages()) {
            List<Long> rows = new ArrayList<>();
            TransformationPlan ordered =
                    emitsAtEnd ? FakeTransformations.reversing(Batch::copy) : FakeTransformations.thinning();

            TestPackages.Run run = packages.run(flowOf(
                    packages.source("Read", new Source(true, 40)),
                    packages.transformation("Ordered", "Read", ordered),
                    packages.transformation("Meet", "Ordered", meeting()),
                    packages.transformation("Take", "Meet", taking(100)),
                    packages.transformation("Again", "Take", meeting()),
                    packages.transformation("Record", "Again", recording(rows)),
                    packages.transformation("Other", onBranch ? "Read" : "Record", recording(new ArrayList<>()))));

            assertThat(run.errors()).isEmpty();
            assertThat(rows)
                    .isEqualTo(LongStream.range(0, emitsAtEnd ? 40 : 20)
                            .map(row -> emitsAtEnd ? 39 - row : 2 * row)
                            .boxed()
                            .toList());
        }
    }

    @Test
    void twoComponentsWithSideEffectsGetEachChunkInTurn() throws IOException {
        try (TestPackages packages = new TestPackages()) {
            RecordingDestination sink = new RecordingDestination();
            List<Integer> writtenBefore = new ArrayList<>();
            TransformationPlan observing = new TransformationPlan(
                    TransformationPlan.Shape.ORDERED, List.of(Output.main(Fakes.NUMBERS)), flow -> (batch, emitter) -> {
                        writtenBefore.add(sink.rows.size());
                        emitter.emit(batch);
                    });

            packages.run(flowOf(
                    packages.source("Read", new Source(true, 400)),
                    packages.transformation("Observe", "Read", observing),
                    packages.destination("Write", "Observe", sink)));

            assertThat(writtenBefore)
                    .isEqualTo(
                            IntStream.range(0, 100).mapToObj(chunk -> 4 * chunk).toList());
        }
    }
}

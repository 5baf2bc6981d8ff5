package io.millrace.core.run;

import static io.millrace.core.Fakes.await;
import static io.millrace.core.Fakes.awaitIgnoringStop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.TestPackages;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunEvent;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ControlFlowTest {
    @AutoClose
    private final TestPackages packages = new TestPackages();

    private final List<String> ran = new CopyOnWriteArrayList<>();
    private final CountDownLatch started = new CountDownLatch(1);

    private String noting(String name, String after) {
        return packages.task(name, after, context -> ran.add(name));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void asManyTasksAsTheLimitRunAtOnce(int limit) {
        CyclicBarrier together = new CyclicBarrier(limit);
        String tasks = IntStream.range(0, 3 * limit)
                .mapToObj(i -> packages.task("T" + i, "", context -> together.await()))
                .collect(Collectors.joining(","));
        TestPackages.Run run = packages.run(
                "{'format': 1, 'options': {'maxConcurrentTasks': " + limit + "}, 'tasks': {" + tasks + "}}");
        int running = 0;
        int most = 0;
        for (RunEvent event : run.events()) {
            if (!event.source().isPackage()) {
                running += event.kind() == EventKind.ON_PRE_EXECUTE ? 1 : -1;
                most = Math.max(most, running);
            }
        }
        assertThat(run.outcome()).isEqualTo(Outcome.SUCCESS);
        assertThat(most).isEqualTo(limit);
    }

    @ParameterizedTest
    @CsvSource({"false, success, SUCCESS", "true, failure, FAILURE"})
    void constraintsFollowTheOutcome(boolean fails, String branch, Outcome outcome) {
        TestPackages.Run run = packages.run(TestPackages.packageOf(
                packages.task("A", "", context -> {
                    if (fails) {
                        context.events().error("No.");
                    }
                }),
                noting("success", "'A'"),
                noting("failure", "{'task': 'A', 'on': 'failure'}"),
                noting("completion", "{'task': 'A', 'on': 'completion'}"),
                noting(
                        "after one that never ran",
                        "{'task': 'success', 'on': 'completion'}, {'task': 'failure', 'on': 'completion'}")));
        assertThat(ran).containsExactlyInAnyOrder(branch, "completion");
        assertThat(run.outcome()).isEqualTo(outcome);
    }

    @Test
    void eventsComeInOrderAndAThrowIsOneError() {
        TestPackages.Run run = packages.run(TestPackages.packageOf(
                packages.task("B", "'A'", context -> {
                    throw new AssertionError("oops");
                }),
                packages.task("A", "", context -> context.events().information("Hello"))));
        assertThat(run.events())
                .map(event -> event.sourceName() + " " + event.kind().label())
                .containsExactly(
                        "P OnPreExecute",
                        "A OnPreExecute",
                        "A OnInformation",
                        "A OnPostExecute",
                        "B OnPreExecute",
                        "B OnError",
                        "B OnTaskFailed",
                        "B OnPostExecute",
                        "P OnPostExecute");
        assertThat(run.errors().get(0))
                .startsWith("B: The plugin Fake Task threw AssertionError: oops, at ControlFlowTest.java:");
    }

    @Test
    void aTaskCannotPretendToBeStopped() {
        assertThat(packages.run(TestPackages.packageOf(packages.task("A", "", context -> {
                            throw new CancellationException();
                        })))
                        .outcome())
                .isEqualTo(Outcome.FAILURE);
    }

    @Test
    void stopInterruptsATaskAndStartsNoOther() {
        TestPackages.Run run = packages.start(TestPackages.packageOf(
                packages.task("A", "", context -> {
                    started.countDown();
                    new CountDownLatch(1).await();
                }),
                noting("B", "{'task': 'A', 'on': 'completion'}")));
        await(started);
        assertThat(run.stop()).isEqualTo(Outcome.CANCELLED);
        assertThat(ran).isEmpty();
        assertThat(run.events()).map(RunEvent::kind).containsOnly(EventKind.ON_PRE_EXECUTE, EventKind.ON_POST_EXECUTE);
    }

    @Test
    void aTaskThatIgnoresStopIsAbandonedAndNotHeardAgain() {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        CountDownLatch spoke = new CountDownLatch(1);
        TestPackages.Run run = packages.start(TestPackages.packageOf(packages.task("A", "", context -> {
            started.countDown();
            awaitIgnoringStop(release);
            context.events().error("Late.");
            spoke.countDown();
        })));
        await(started);
        Outcome outcome = run.stop();
        release.complete(true);
        await(spoke);
        assertThat(outcome).isEqualTo(Outcome.CANCELLED);
        assertThat(run.messages(EventKind.ON_WARNING))
                .singleElement()
                .asString()
                .contains("A: ", "abandoned");
        assertThat(run.errors()).isEmpty();
    }

    @Test
    void anInvalidPackageRunsNothing() {
        TestPackages.Run run = packages.start(TestPackages.packageOf(noting("A", ""), noting("B", "'Nobody'")));
        assertThatThrownBy(run::outcome).hasCauseInstanceOf(InvalidPackageException.class);
        assertThat(run.events()).isEmpty();
    }
}

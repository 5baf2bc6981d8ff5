package io.millrace.core.run;

import static io.millrace.core.Fakes.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.RunFixture;
import io.millrace.core.TestPackages;
import io.millrace.core.event.Outcome;
import io.millrace.core.model.PackageDefinition;
import io.millrace.core.model.StepPath;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainersTest extends RunFixture {
    private String failsFor(String condition) {
        return task("A", context -> {
            seen.add(valueOf(context, "@[System::PassNumber]"));
            if (Boolean.parseBoolean(valueOf(context, condition))) {
                context.events().error("No.");
            }
        });
    }

    private static String nested(int depth, String innermost) {
        return depth == 1 ? innermost : sequence("S", tasks(nested(depth - 1, innermost)));
    }

    @Test
    void containersNestToTheLimit() {
        run(tasks(nested(50, notes("Deep"))));
        assertThat(seen).containsExactly("Deep");
        assertThatThrownBy(() -> run(tasks(nested(51, notes("Deep")))))
                .hasMessageContaining("nested more than 50 deep");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2000})
    void aForLoopTestsBeforeEachPass(int passes) {
        TestPackages.Run run = run(COUNTERS, tasks(forLoop(passes, tasks(sets("A", "@n = @n + @i")))));
        assertThat(run.variable("n")).isEqualTo(passes * (passes - 1) / 2);
        assertThat(run.variable("i")).isEqualTo(passes);
    }

    @Test
    void aFailedPassIsTheLast() {
        assertThat(run(COUNTERS, tasks(forLoop(5, tasks(failsFor("@i == 1"))))).outcome())
                .isEqualTo(Outcome.FAILURE);
        assertThat(seen).containsExactly("1", "2");
    }

    @Test
    void anAbsorbedFailureFailsNoPass() {
        assertThat(run(COUNTERS, tasks(forLoop(3, tasks(with(failsFor("TRUE"), handlers(on("OnError", "absorb")))))))
                        .outcome())
                .isEqualTo(Outcome.SUCCESS);
        assertThat(seen).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aLoopCanGoOnAndListItsFailedPasses(int atOnce) {
        TestPackages.Run run = run(
                COUNTERS,
                tasks(foreach(
                        "abcd",
                        options("'continueOnFailure': true, 'parallelPasses': " + atOnce),
                        tasks(failsFor("@item == \"b\" || @item == \"d\"")))));
        assertThat(seen).hasSize(4);
        assertThat(run.errors()).endsWith("Each: 2 of 4 passes failed: b, d.");
    }

    @Test
    void anItemThatDoesNotFitFailsOnlyItsPass() {
        TestPackages.Run run = run(
                "'variables': {'item': {'type': 'int'}}", tasks(foreach("ab", options("'continueOnFailure': true"))));
        assertThat(run.errors()).hasSize(3).endsWith("Each: 2 of 2 passes failed: a, b.");
    }

    @Test
    void aConditionThatFailsIsListedWithItsPass() {
        TestPackages.Run run = run(
                COUNTERS,
                tasks(forLoop(
                        2,
                        options("'continueOnFailure': true"),
                        tasks(notes("A"), after("{'task': 'A', 'when': '1 / @i == 1'}", notes("B"))))));
        assertThat(run.errors()).endsWith("Loop: 1 of 2 passes failed: pass 1.");
    }

    @Test
    void theListOfFailedPassesIsBounded() {
        assertThat(run(COUNTERS, tasks(forLoop(60, options("'continueOnFailure': true"), tasks(fails("A")))))
                        .errors())
                .last()
                .asString()
                .endsWith("pass 50 and 10 others.");
    }

    @Test
    void passesInOrderHaveFreshVariablesAndLeaveTheLastItem() {
        TestPackages.Run run = run(
                COUNTERS,
                tasks(foreach(
                        "ab",
                        "'variables': {'own': {'value': '-'}}",
                        tasks(sets("A", "@own = @own + @item"), after("'A'", reads("B", "@own"))))));
        assertThat(seen).containsExactly("-a", "-b");
        assertThat(run.variable("item")).isEqualTo("b");
    }

    @Test
    void overlappingPassesSeeTheirOwnItemEvenThroughWhatIsDeclaredOutside() {
        CyclicBarrier together = new CyclicBarrier(3);
        String reader = task("A", context -> {
            together.await();
            seen.add(valueOf(context, "@item + @upper")
                    + context.connections()
                            .open("C", Line.Open.class)
                            .settings()
                            .host());
        });
        TestPackages.Run run = run(
                "'variables': {'item': {'value': '?'}, 'upper': {'expression': 'UPPER(@item)'}}",
                "'connections': {'C': {'type': 'line', 'expressions': {'host': '@upper'}}}",
                tasks(foreach("abc", options("'parallelPasses': 3"), tasks(reader))));
        assertThat(seen).containsExactlyInAnyOrder("aAA", "bBB", "cCC");
        assertThat(run.variable("item")).isEqualTo("?");
    }

    @Test
    void stopEndsALoopWithoutEndOrTasks() {
        TestPackages.Run run = packages.start(root(
                tasks("'L': {'type': 'for-loop', 'settings': {'test': 'TRUE'}}"),
                handlers(on("OnProgress", "stop", task("H", context -> started.countDown())))));
        await(started);
        assertThat(run.stop()).isEqualTo(Outcome.CANCELLED);
    }

    @Test
    void aTaskRunsAloneOnceWithWhatIsAroundIt() {
        PackageDefinition whole = packages.read(root(
                        COUNTERS,
                        tasks(
                                notes("Before"),
                                after(
                                        "'Before'",
                                        forLoop(
                                                        9,
                                                        tasks(foreach(
                                                                "ab",
                                                                tasks(
                                                                        with(
                                                                                reads(
                                                                                        "A",
                                                                                        "@i",
                                                                                        "@[System::PassNumber]"),
                                                                                options("'disabled': true")),
                                                                        notes("Beside")))))
                                                .replace("@i = 0", "@i = 4"))),
                        handlers(with(on("OnPostExecute", "stop", notes("H")), "'ownEventsOnly': true"))))
                .definition();
        packages.start(whole.only(StepPath.of("Loop", "Each", "A")), Map.of(), List.of())
                .finish();
        assertThat(seen).containsExactly("4 1", "H");
        assertThatThrownBy(() -> whole.only(StepPath.of("Lop"))).hasMessageEndingWith("Did you mean \"Loop\"?");
    }

    @Test
    void aCalledPackageTakesParametersAndGivesValues() {
        packages.write(
                "c.json",
                root("'parameters': {'x': {'type': 'int'}}", COUNTERS, tasks(sets("A", "@n = @[$Package::x] * 2"))));
        TestPackages.Run run = run(
                COUNTERS,
                tasks(forLoop(
                        3,
                        tasks(call(
                                "Call",
                                "c.json",
                                "'parameters': [{'name': 'x', 'value': '@n + 1'}]",
                                "'results': [{'variable': 'n', 'into': 'n'}]")))));
        assertThat(run.variable("n")).isEqualTo(14);
    }

    @Test
    void aCalledPackageThatCannotRunSaysWhere() {
        packages.write("c.json", root("'parameters': {'x': {'type': 'int'}}"));
        assertThat(run(tasks(call("Call", "c.json"))).errors())
                .singleElement()
                .asString()
                .contains("c.json:1:", "\"x\" has no value");
    }

    @ParameterizedTest
    @ValueSource(strings = {"once", "in sequence", "in parallel", "nested", "from a handler"})
    void aPackageThatCallsItselfWithoutEndGetsOneMessage(String how) {
        String self = call("A", "p.json");
        TestPackages.Run run = run(
                switch (how) {
                    case "once" -> tasks(self);
                    case "in sequence" -> tasks(self, after("{'task': 'A', 'on': 'completion'}", call("B", "p.json")));
                    case "in parallel" -> tasks(self, call("B", "p.json"));
                    case "nested" -> tasks(nested(50, self));
                    default -> handlers(on("OnPreExecute", "stop", self));
                });
        assertThat(run.errors())
                .singleElement()
                .asString()
                .contains("Packages call each other more than", "\"P\" -> \"P\"");
        assertThat(run.outcome()).isEqualTo(Outcome.FAILURE);
    }

    @Test
    void callsThatRanAwayDoNotSpoilOthers() {
        packages.write("bad.json", "{'format': 1, " + tasks(call("A", "bad.json")) + "}");
        packages.write("good.json", root(tasks(notes("Good"))));
        run(tasks(call("A", "bad.json"), after("{'task': 'A', 'on': 'failure'}", call("B", "good.json"))));
        assertThat(seen).containsExactly("Good");
    }
}

package io.millrace.core.checkpoint;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.Fakes;
import io.millrace.core.TestPackages;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefusedResumeTest extends ResumeFixture {
    private static final String DAY = "'parameters': {'day': {'default': 'mon'}}";

    private final String a = notes("A");
    private final String b = after("'A'", notes("B"));
    private final String c = after("'B'", failsOnce("C"));
    private final String chain = root(DAY, tasks(a, b, c));

    private Path journal() throws IOException {
        try (Stream<Path> files = Files.list(packages.checkpoints())) {
            return files.filter(file -> file.toString().endsWith(".jsonl"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Test
    void namesAChangedTaskAndLetsTheUserChoose() {
        resume(chain);
        String edited = root(DAY, tasks(a, after("'A'", notes("B")), c));
        assertThatThrownBy(() -> resume(edited))
                .hasMessageContaining("the finished task \"B\" has changed")
                .hasMessageContaining("--from");
        resume(edited, Map.of(), "B");
        assertThat(seen).containsExactly("B", "C");
    }

    @Test
    void aRunWithOtherParametersHasACheckpointOfItsOwn() {
        resume(chain);
        assertThat(resume(chain, Map.of("day", "tue"), "").messages(EventKind.ON_WARNING))
                .containsExactly(
                        "P: This run starts afresh. An unfinished one is kept, in which the parameter \"day\" was"
                                + " \"mon\" and is now \"tue\".");
        assertThat(seen).containsExactly("A", "B", "C");
        resume(chain);
        assertThat(seen).containsExactly("C");
    }

    @Test
    void namesAChangedDefaultAndKeepsTheCheckpoint() {
        resume(chain);
        assertThatThrownBy(() -> resume(chain.replace("mon", "tue")))
                .hasMessageContaining("the parameter \"day\" was \"mon\" and is now \"tue\"");
        resume(chain);
        assertThat(seen).containsExactly("C");
    }

    @Test
    void namesARenamedTaskAndOneOfACalledPackage() {
        packages.write("child.json", root(tasks(notes("Inner"))));
        String rest = call("Call", "child.json") + ", " + after("'Call'", failsOnce("Z"));
        resume(root(tasks(a, rest)));
        packages.write("child.json", root(tasks(notes("Inner"))));
        assertThatThrownBy(() -> resume(root(tasks(a.replace("'A'", "'New'"), rest))))
                .hasMessageContainingAll("\"A\" is gone", "\"Inner\" of child.json has changed");
    }

    @Test
    void theFailedTaskAndWhatDoesNotDecideWorkMayChange() {
        resume(chain);
        resume(root(
                DAY,
                tasks(with(a, "'description': 'First.'", options("'retries': 2")), b, after("'B'", notes("Fixed")))));
        assertThat(seen).containsExactly("Fixed");
    }

    @Test
    void withNothingFinishedAnyChangeStartsAfresh() {
        String json = root(DAY, tasks(failsOnce("Only")));
        resume(json);
        assertThat(resume(json, Map.of("day", "tue"), "").outcome()).isEqualTo(Outcome.SUCCESS);
    }

    @Test
    void startsFromATaskInsideContainersAndCallsWithNoCheckpoint() {
        packages.write("child.json", root(tasks(a, b, after("'B'", notes("C")))));
        String json = root(tasks(
                notes("Before"),
                after("{'task': 'Before', 'on': 'failure'}", sequence("Group", tasks(call("Call", "child.json")))),
                after("'Group'", notes("After"))));
        resume(json, Map.of(), "Group/Call/B");
        assertThat(seen).containsExactly("B", "C", "After");
        assertThatThrownBy(() -> resume(json, Map.of(), "Group/Cal")).hasMessageContaining("Did you mean \"Call\"?");
    }

    @Test
    void whatFollowsTheChosenTaskStaysDueIfThatFails() {
        resume(chain);
        String edited = root(DAY, tasks(failsOnce("A"), b, c));
        resume(edited, Map.of(), "A");
        resume(edited);
        assertThat(seen).containsExactly("A", "B", "C");
    }

    @Test
    void inALoopItStartsInTheFirstUnfinishedPass() {
        String json = root(
                COUNTERS,
                tasks(
                        foreach(
                                "abc",
                                tasks(
                                        failsOnce("Load", "@item == \"b\"", "@item"),
                                        after("'Load'", reads("Move", "UPPER(@item)")))),
                        after("'Each'", failsOnce("Last"))));
        resume(json);
        resume(json, Map.of(), "Each/Move");
        assertThat(seen).containsExactly("B", "c", "C");
        assertThatThrownBy(() -> resume(json, Map.of(), "Each/Move"))
                .hasMessageContaining("Start from the loop itself");
        resume(json, Map.of(), "Each");
        assertThat(seen).containsExactly("a", "A", "b", "B", "c", "C", "Last");
    }

    @Test
    void aSecondRunIsRefusedOnlyWithTheSameParametersAndNoLeave() {
        String waiting = tasks(waitsForStop("Wait"));
        TestPackages.Run first = packages.start(root(DAY, waiting), Map.of(), false, "");
        Fakes.await(started);
        assertThatThrownBy(() -> resume(root(DAY, tasks(a)))).hasMessageContaining("already running");
        assertThat(resume(root(DAY, tasks(a)), Map.of("day", "tue"), "").outcome())
                .isEqualTo(Outcome.SUCCESS);
        assertThat(resume(root(DAY, options("'allowOverlap': true"), tasks(a))).outcome())
                .isEqualTo(Outcome.SUCCESS);
        first.stop();
    }

    @Test
    void storesTheNameOfASecretAndTakesItsNewValue() throws IOException {
        String json = root(
                "'parameters': {'key': {'sensitive': true}}, 'variables': {'url': {}, 'loud': {}}",
                tasks(
                        sets("Join", "@url = \"db://\" + @[$Package::key] + \"/x\""),
                        after("'Join'", sets("Derive", "@loud = UPPER(@[$Package::key])")),
                        after("'Derive'", failsOnce("Use", "TRUE", "@url + @loud"))));
        resume(json, Map.of("key", "old-secret"), "");
        assertThat(Files.readString(journal())).contains("$Package::key").doesNotContainIgnoringCase("old-secret");
        TestPackages.Run second = resume(json, Map.of("key", "new-secret"), "");
        assertThat(seen).containsExactly("db://new-secret/xNEW-SECRET");
        assertThat(second.messages(EventKind.ON_PRE_EXECUTE)).doesNotContain("Join: Started.");
    }

    @Test
    void aLineCutByAKillIsIgnoredAndDamageIsNamed() throws IOException {
        String json = root(tasks(a, after("'A'", fails("B"))));
        resume(json);
        Files.writeString(journal(), "[\"finished\", [\"B", APPEND);
        assertThat(resume(json).errors()).containsExactly("B: B broke.");
        assertThat(seen).isEmpty();
        Files.writeString(journal(), "[\"finis\n", APPEND);
        assertThatThrownBy(() -> resume(json)).hasMessageContaining("It is damaged. Run the package without resuming");
        Files.writeString(journal(), "{\"format\": 3}\n");
        assertThatThrownBy(() -> resume(json)).hasMessageContaining("a newer Millrace");
    }

    @Test
    void withNowhereToKeepOneOnlyAResumeIsRefused() {
        packages.write("checkpoints", "a file");
        assertThatThrownBy(() -> resume(chain)).hasMessageContaining("MILLRACE_HOME");
        TestPackages.Run plain =
                packages.start(root(tasks(a)), Map.of(), false, "").finish();
        assertThat(plain.outcome()).isEqualTo(Outcome.SUCCESS);
        assertThat(plain.messages(EventKind.ON_WARNING))
                .singleElement()
                .asString()
                .contains("cannot be resumed");
    }

    @Test
    void aCheckpointOfFormat1Opens() throws IOException {
        String json = root(
                COUNTERS,
                tasks(a, after("'A'", foreach("zz", tasks(failsOnce("B", "TRUE", "@item + (DT_WSTR, 9) @n"))))));
        resume(json);
        Files.writeString(journal(), """
                { "format": 1, "package": "p.json", "started": 0, "resumes": 0, "parameters": {} }
                ["began", [], [[0, "System::StartTime", ["TIMESTAMP", "2026-01-02T03:04"], false, 0]]]
                ["finished", ["A"], [[0, "User::n", ["INT", "5"], false, 1]], false]
                ["listed", ["Each"], [[["TEXT", "x"], { "item": ["TEXT", "x"] }], [["TEXT", "y"], { "item": ["TEXT", "y"] }]]]
                ["passes", ["Each"], 1, 1, [[0, "User::n", ["DECIMAL", "2"], true, 2]]]
                ["forgotten", ["Each", "2"]]
                ["shape", "", "Each", "56b8f7ed493e77f1"]
                """);
        resume(json);
        assertThat(seen).containsExactly("y7");
    }

    @Test
    void aTransactionThatWasRolledBackCannotBeEnteredHalfWay() {
        String inside = tasks(a, after("'A'", failsOnce("Load")));
        String json =
                root(tasks(sequence("All", options("'transaction': true"), inside), after("'All'", failsOnce("Last"))));
        resume(json);
        assertThatThrownBy(() -> resume(json, Map.of(), "All/Load")).hasMessageContaining("Start from \"All\"");
        resume(json, Map.of(), "All/A");
        assertThat(seen).containsExactly("A", "Load");

        resume(json, Map.of(), "All/Load");
        assertThat(seen).as("once it has committed").containsExactly("Load", "Last");
    }
}

package io.millrace.core.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Table;
import io.millrace.core.Fakes;
import io.millrace.core.TestPackages;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.model.StepPath;
import io.millrace.core.results.RunRecorder;
import io.millrace.core.results.TaskState;
import java.io.File;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ResumeTest extends ResumeFixture {
    @Test
    void skipsWhatFinishedAndRestoresVariables() {
        String json = root(
                COUNTERS,
                tasks(notes("A"), after("'A'", sets("Set", "@n = 41")), after("'Set'", failsOnce("B", "TRUE", "@n"))));
        assertThat(resume(json).outcome()).isEqualTo(Outcome.FAILURE);
        TestPackages.Run second = resume(json);
        assertThat(seen).containsExactly("41");
        assertThat(second.messages(EventKind.ON_PRE_EXECUTE)).containsExactly("P: Started.", "B: Started.");
        assertThat(second.messages(EventKind.ON_POST_EXECUTE)).contains("A: Skipped: it finished in the earlier run.");
        assertThat(second.messages(EventKind.ON_INFORMATION))
                .singleElement()
                .asString()
                .contains("Resuming");
        resume(json);
        assertThat(seen).as("after a success it starts afresh").containsExactly("A", "41");
        assertThat(packages.checkpoints().toFile().list()).containsExactly("turn");
    }

    @Test
    void aPlainRunReplacesTheCheckpoint() {
        String json = root(tasks(notes("A"), after("'A'", failsOnce("B"))));
        resume(json);
        packages.start(json, Map.of(), false, "").finish();
        assertThat(seen).containsExactly("A", "A", "B");
        resume(json);
        assertThat(seen).containsExactly("A", "B");
    }

    @Test
    void aFailedPassSeesItsOwnValuesAndTotalsComeOutRight() {
        String json = root(
                "'variables': {'item': {}, 'table': {}, 'n': {'type': 'int'}, 'all': {}}",
                tasks(foreach(
                        "abcde",
                        options("'continueOnFailure': true"),
                        tasks(
                                sets("Name", "@table = UPPER(@item)"),
                                after("'Name'", failsOnce("Load", "@item == \"c\"", "@table")),
                                after("'Load'", sets("Count", "@n = @n + 1")),
                                after("'Count'", sets("List", "@all = @all + @item"))))));
        assertThat(resume(json).variable("n")).isEqualTo(4);
        TestPackages.Run second = resume(json);
        assertThat(seen).containsExactly("C");
        assertThat(second.variable("n")).isEqualTo(5);
        assertThat(second.variable("all")).isEqualTo("abcde");
        assertThat(second.variable("item")).isEqualTo("e");
        assertThat(second.messages(EventKind.ON_INFORMATION))
                .contains("Each: Skipped passes 1 to 2, which finished in the earlier run.");
    }

    @Test
    void aCalledPackageGoesOnInsideAndStillReturnsItsValues() {
        packages.write(
                "child.json",
                root(COUNTERS, tasks(sets("Set", "@n = 7"), after("'Set'", notes("A")), after("'A'", failsOnce("B")))));
        String json = root(
                COUNTERS,
                tasks(
                        call("Call", "child.json", "'results': [{'variable': 'n', 'into': 'i'}]"),
                        after("'Call'", failsOnce("Last", "TRUE", "@i * 10 + @n"))));
        resume(json);
        resume(json);
        assertThat(seen).containsExactly("B");
        resume(json);
        assertThat(seen).containsExactly("70");
    }

    @Test
    void theRunKeepsItsStartTimeAndId() {
        String identity = "(DT_WSTR, 40) @[System::StartTime] + @[System::ExecutionInstanceGUID]";
        String json = root(tasks(reads("A", identity), after("'A'", failsOnce("B", "TRUE", identity))));
        resume(json);
        List<String> first = List.copyOf(seen);
        resume(json);
        assertThat(seen).hasSize(1).isEqualTo(first);
    }

    @Test
    void everyKindOfValueComesBack() {
        List<Object> row = Arrays.asList(
                true,
                1,
                2L,
                0.1,
                new BigDecimal("1.50"),
                "a\n\"é",
                LocalDate.of(1, 1, 1),
                LocalTime.NOON,
                LocalDateTime.parse("9999-12-31T23:59:59.9999999"),
                OffsetDateTime.parse("2024-03-31T02:30+05:45"),
                new UUID(1, 2),
                new byte[] {0, -1});
        List<Field> fields = new ArrayList<>();
        for (DataType.Kind kind : DataType.Kind.values()) {
            fields.add(new Field(
                    kind.name(), kind == DataType.Kind.DECIMAL ? DataType.decimal(5, 2) : new DataType(kind, 0, 0)));
        }
        Table table = new Table(new Schema(fields), List.of(row, Collections.nCopies(row.size(), null)));
        List<Table> restored = new ArrayList<>();
        String json = root(
                "'variables': {'rows': {'type': 'table'}}",
                tasks(
                        task("Fill", context -> context.variables().set("rows", table)),
                        after("'Fill'", failsOnce("B")),
                        after(
                                "'B'",
                                task(
                                        "Read",
                                        context -> restored.add(context.variables()
                                                .findTable("rows")
                                                .orElseThrow())))));
        resume(json);
        resume(json);
        assertThat(restored.get(0)).isNotSameAs(table);
        assertThat(restored.get(0).schema()).isEqualTo(table.schema());
        assertThat(restored.get(0).rows().get(0)).containsExactlyElementsOf(row);
        assertThat(restored.get(0).rows().get(1)).containsOnlyNulls();
    }

    @Test
    void whatAnswersAFailureAnswersEachOne() {
        String json = root(tasks(
                fails("A"),
                after("{'task': 'A', 'on': 'failure'}", notes("Compose")),
                after("'Compose'", notes("Mail")),
                after("{'task': 'A', 'on': 'completion'}", notes("Next"))));
        resume(json);
        resume(json);
        assertThat(seen).containsExactly("Compose", "Mail");
    }

    @Test
    void workIsNotRepeatedBecauseItsOnPostExecuteFailed() {
        String json = root(tasks(
                with(notes("A"), handlers(on("OnPostExecute", "stop", failsOnce("Audit")))), after("'A'", notes("B"))));
        assertThat(resume(json).outcome()).isEqualTo(Outcome.FAILURE);
        resume(json);
        assertThat(seen).containsExactly("Audit", "B");
    }

    @Test
    void workIsNeitherRetriedNorResumedBecauseAnotherHandlerFailed() {
        String load = task("Load", context -> {
            seen.add("Load");
            context.events().information("Loaded.");
        });
        String json = root(tasks(
                with(load, options("'retries': 2"), handlers(on("OnInformation", "stop", fails("Tell")))),
                after("'Load'", notes("Next"))));
        assertThat(resume(json).outcome()).isEqualTo(Outcome.FAILURE);
        assertThat(seen).containsExactly("Load");
        resume(json);
        assertThat(seen).containsExactly("Next");
    }

    @Test
    void aResumeWithOnlyThePackagesOnPostExecuteLeftHasResults() {
        String json = root(
                tasks(notes("A")),
                handlers(with(on("OnPostExecute", "stop", failsOnce("Audit")), "'ownEventsOnly': true")));
        resume(json);
        RunRecorder recorder = new RunRecorder();

        resume(json).events().forEach(recorder::onEvent);

        assertThat(seen).containsExactly("Audit");
        assertThat(recorder.snapshot(Optional.empty()).task(StepPath.PACKAGE).map(TaskState::outcome))
                .contains(Outcome.SUCCESS);
    }

    @Test
    void nothingInATransactionIsFinishedUntilItCommits() {
        String json = root(
                COUNTERS,
                tasks(
                        sequence(
                                "All",
                                options("'transaction': true"),
                                tasks(foreach("ab", tasks(failsOnce("Load", "@item == \"b\"", "@item"))))),
                        after("'All'", failsOnce("Last"))));
        resume(json);
        resume(json);
        assertThat(seen).containsExactly("a", "b");
        resume(json);
        assertThat(seen).containsExactly("Last");
    }

    @Test
    void aRetrySkipsWhatHasFinished() {
        resume(root(tasks(
                sequence("Twice", options("'retries': 1"), tasks(notes("A"), after("'A'", failsOnce("B")))))));
        assertThat(seen).containsExactly("A", "B");
    }

    @Test
    void aStoppedRunCanBeResumed() {
        String first = notes("A");
        TestPackages.Run run = packages.start(root(tasks(first, after("'A'", waitsForStop("B")))), Map.of(), false, "");
        Fakes.await(started);
        run.stop();
        resume(root(tasks(first, after("'A'", notes("B")))));
        assertThat(seen).containsExactly("B");
    }

    @Test
    void aLongLoopLeavesASmallCheckpoint() {
        String json = root(
                COUNTERS,
                tasks(
                        forLoop(40_000, tasks(sets("Sum", "@n = @n + @i"))),
                        after("'Loop'", failsOnce("B", "TRUE", "@n"))));
        resume(json);
        assertThat(Arrays.stream(packages.checkpoints().toFile().listFiles())
                        .mapToLong(File::length)
                        .sum())
                .isLessThan(5 << 20);
        resume(json);
        assertThat(seen).containsExactly("799980000");
    }
}

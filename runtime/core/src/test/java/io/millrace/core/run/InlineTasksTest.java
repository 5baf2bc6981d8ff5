package io.millrace.core.run;

import static io.millrace.core.Fakes.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.setting.Assignment;
import io.millrace.api.setting.Setting;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskContext;
import io.millrace.api.task.TaskInfo;
import io.millrace.core.RunFixture;
import io.millrace.core.TestPackages;
import io.millrace.core.event.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which tasks a loop runs on its own thread, and that nothing but the thread differs for them. */
class InlineTasksTest extends RunFixture {
    private static final String VARIABLES = "'variables': {'i': {'type': 'int'}, 'n': {'type': 'int'}, 's': {},"
            + " 'twice': {'type': 'int', 'expression': '@i * 2'}, 'loud': {'type': 'int', 'raiseChanged': true},"
            + " 'long': {'value': '" + "x".repeat(InlineTasks.MAX_OPERAND_LENGTH - 2) + "'}}";

    private static final AtomicInteger INLINE_CALLS = new AtomicInteger();

    private static volatile CountDownLatch calledInline = new CountDownLatch(1);

    InlineTasksTest() {
        super(Quick.class, Plain.class);
    }

    public record Settings(@Setting(label = "Assignment") Assignment assignment) {}

    @TaskInfo(id = "quick", name = "Quick", description = "", selfContained = true, onlyAssigns = true)
    public static final class Quick implements Task<Settings> {
        @Override
        public void execute(Settings settings, TaskContext context) {
            if (StackWalker.getInstance()
                    .walk(frames ->
                            frames.map(StackWalker.StackFrame::getMethodName).anyMatch("runInline"::equals))) {
                INLINE_CALLS.incrementAndGet();
                calledInline.countDown();
            }
            context.variables().assign(settings.assignment());
        }
    }

    @TaskInfo(id = "plain", name = "Plain", description = "", selfContained = true)
    public static final class Plain implements Task<Settings> {
        @Override
        public void execute(Settings settings, TaskContext context) {
            context.variables().assign(settings.assignment());
        }
    }

    @BeforeEach
    void forgetCalls() {
        INLINE_CALLS.set(0);
        calledInline = new CountDownLatch(1);
    }

    private static String quick(String name, String assignment) {
        return "'" + name + "': {'type': 'quick', 'settings': {'assignment': '" + assignment + "'}}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @n = @n + @i                      | 4
            @s = @s + (DT_WSTR,9)(-@i)        | 4
            @n = @i > 2 ? 1 : 0               | 4
            @long = @long + (DT_WSTR,1)@i     | 2
            @n = LEN(@s)                      | 0
            @n = @i > 9 ? 1 + -LEN(@s) : 0    | 0
            @n = LEN(@s) > 0 ? 1 : 0          | 0
            @s = (DT_WSTR,9)LEN(@s)           | 0
            @n = @twice                       | 0
            @loud = @i                        | 0
            """)
    void onlyOperatorsOnShortStoredValuesRunInline(String assignment, int passes) {
        assertThat(run(VARIABLES, tasks(forLoop(5, tasks(quick("A", assignment)))))
                        .outcome())
                .isEqualTo(Outcome.SUCCESS);
        assertThat(INLINE_CALLS).hasValue(passes);
    }

    @Test
    void aPropertyExpressionIsComputedInEachPass() {
        String task = with(quick("A", "@n = 0"), "'expressions': {'assignment': '\\\"@n = @n + \\\" + (DT_WSTR,9)@i'}");
        assertThat(run(VARIABLES, tasks(forLoop(5, tasks(task)))).variable("n")).isEqualTo(10);
        assertThat(INLINE_CALLS).hasValue(0);
    }

    @Test
    void aHandlersTasksStaySupervised() {
        TestPackages.Run run = run(
                VARIABLES,
                tasks(notes("A")),
                handlers(on("OnPreExecute", "stop", forLoop(3, tasks(quick("Count", "@n = @n + 1"))))));
        assertThat(run.variable("n")).isEqualTo(6);
        assertThat(INLINE_CALLS).hasValue(0);
    }

    @Test
    void stopEndsTheLoop() {
        TestPackages.Run run =
                packages.start(root(VARIABLES, tasks(forLoop(Integer.MAX_VALUE, tasks(quick("A", "@n = @i"))))));
        await(calledInline);
        assertThat(run.stop()).isEqualTo(Outcome.CANCELLED);
        assertThat(run.errors()).isEmpty();
    }

    @Test
    void aTimeLimitEndsTheLoop() {
        String endless = forLoop(Integer.MAX_VALUE, options("'timeLimit': '200 ms'"), tasks(quick("A", "@n = @i")));
        assertThat(run(VARIABLES, tasks(endless)).errors())
                .singleElement()
                .asString()
                .contains("time limit of 200 ms");
    }

    @Test
    void runsAndResumesGiveWhatSupervisedTasksGive() {
        for (int seed = 0; seed < 15; seed++) {
            Random random = new Random(seed);
            String json = root(
                    "'variables': {'i': {'type': 'int'}, 'n': {'type': 'int'}, 's': {}}",
                    tasks(forLoop(
                            6,
                            options("'continueOnFailure': " + random.nextBoolean()),
                            tasks(
                                    quick("A", randomAssignment(random)),
                                    after("'A'", quick("B", randomAssignment(random))),
                                    after(
                                            "{'task': 'B', 'on': 'completion'}",
                                            quick("C", randomAssignment(random)))))));
            assertThat(runAndResume(json)).as(json).isEqualTo(runAndResume(json.replace("'quick'", "'plain'")));
        }
        assertThat(INLINE_CALLS).hasPositiveValue();
    }

    private static String randomAssignment(Random random) {
        int number = random.nextInt(9);
        return switch (random.nextInt(5)) {
            case 0 -> "@n = @n + @i - " + number;
            case 1 -> "@n = @i * " + number;
            case 2 -> "@s = @s + (DT_WSTR,12)@n";
            case 3 -> "@s = (DT_WSTR,12)@i";
            default -> "@n = @n + 60 / (@i - " + number + ")";
        };
    }

    private List<Object> runAndResume(String json) {
        List<Object> results = new ArrayList<>();
        for (boolean resume : List.of(false, true)) {
            TestPackages.Run run = packages.start(json, Map.of(), resume, "").finish();
            results.addAll(List.of(run.outcome(), run.endings(), run.errors(), run.variable("n"), run.variable("s")));
        }
        return results;
    }
}

package io.millrace.distribution.recovery;

import static io.millrace.distribution.PackageJson.flow;
import static io.millrace.distribution.PackageJson.sql;
import static io.millrace.distribution.PackageJson.toFile;
import static io.millrace.distribution.StepJson.chain;
import static io.millrace.distribution.StepJson.each;
import static io.millrace.distribution.StepJson.files;
import static io.millrace.distribution.StepJson.load;
import static io.millrace.distribution.StepJson.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.event.Outcome;
import io.millrace.core.home.Home;
import io.millrace.core.job.JobCommands;
import io.millrace.core.job.JobRunner;
import io.millrace.core.job.JobRunner.Mode;
import io.millrace.core.job.JobStatus;
import io.millrace.core.job.Jobs;
import io.millrace.core.plugin.PluginLoader;
import io.millrace.distribution.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that a job does not load one delivery twice, when it finishes a failed run and then does the due one. */
class LateDeliveryTest {
    private static final PluginLoader PLUGINS = PluginLoader.inPlace();
    private static final String JOB = "Nightly";
    private static final String FILE = "orders.csv";
    private static final String DATED = "=\\`orders_2027010\\` + (DT_WSTR, 2) DAY(GETDATE()) + \\`.csv\\`";
    private static final String BEGIN = sql("Begin", "A", "SELECT 1");
    private static final String LOG =
            "`Log`: {`type`: `file-system`, `settings`: {`operation`: `append-text`, `path`: `log.txt`, `text`: `x`}}";

    private NightlyJob job;
    private Home home;

    @BeforeEach
    void makeTheProject(@TempDir Path scratch) throws IOException {
        job = new NightlyJob(scratch);
        home = new Home(scratch.resolve("state"), Checkout.BUILT_INS, Checkout.EXAMPLES);
        Files.writeString(job.path("project.json"), """
                {"format": 1, "settings": {"timeZone": "UTC"},
                 "jobs": {"Nightly": {"package": "p.json", "schedule": "15 2 * * *"}}}""");
    }

    private Jobs on(int day) {
        Instant time = Instant.parse("2027-01-0" + day + "T02:15:00Z");
        return new Jobs(home, job.path(""), Clock.fixed(time, ZoneOffset.UTC));
    }

    private Outcome run(int day, Mode mode) {
        return new JobRunner(on(day), JOB, PLUGINS::load, event -> {}, warning -> {})
                .run(mode)
                .orElseThrow();
    }

    /** The first night fails before these tasks, and is mended. */
    private void failBefore(String... tasks) throws IOException {
        List<String> all = new ArrayList<>(List.of(BEGIN, sql("Check", "A", "SELECT * FROM mended")));
        all.addAll(List.of(tasks));
        job.define(chain(all.toArray(String[]::new)));
        job.deliver(FILE, "1");
        job.database().execute("CREATE TABLE stage (id int)");
        assertThat(run(1, Mode.IF_DUE)).isEqualTo(Outcome.FAILURE);
        job.database().execute("CREATE TABLE mended (id int)");
    }

    private void expectRefusalOnTheSecondNight() throws IOException {
        job.deliver(FILE, "2");
        assertThatThrownBy(() -> run(2, Mode.IF_DUE)).hasMessageContaining("due run was not started");
    }

    @Test
    void theDueRunWaitsForTheNextDelivery() throws IOException {
        failBefore(load(FILE));
        expectRefusalOnTheSecondNight();

        assertThat(on(2).status(JOB).state()).isEqualTo(JobStatus.State.FAILED);
        assertThatThrownBy(() -> run(2, Mode.RESUME))
                .hasMessageContainingAll(
                        JobCommands.of(on(2).folder(), JOB, "skip"),
                        JobCommands.of(on(2).folder(), JOB, "run", "--afresh"));
        job.deliver(FILE, "3");
        assertThat(run(3, Mode.IF_DUE)).isEqualTo(Outcome.SUCCESS);
        assertThat(job.ids()).containsExactly("2", "3");
    }

    @Test
    void aFileThatIsLoadedThroughACopyIsRunAgainOnlyOnRequest() throws IOException {
        failBefore(files("Copy", "copy", FILE, "work.csv"), flow("Load", "", read("work.csv"), toFile("all.csv")));
        expectRefusalOnTheSecondNight();
        assertThat(Files.readAllLines(job.path("all.csv"))).containsExactly("id", "2");

        assertThat(run(2, Mode.AFRESH)).isEqualTo(Outcome.SUCCESS);
        assertThat(Files.readAllLines(job.path("all.csv"))).containsExactly("id", "2", "2");
    }

    @Test
    void aFileThatIsLoadedThroughAStagingTableIsNoticed() throws IOException {
        String stage = load(FILE).replace("`t`", "`stage`").replace("`append`", "`replace`");
        failBefore(stage, sql("Insert", "A", "INSERT INTO t SELECT id FROM stage"));
        expectRefusalOnTheSecondNight();

        assertThat(job.ids()).containsExactly("2");
    }

    @Test
    void aLoadByAnEarlierAttemptCountsAndSkipGivesUpTheDueRun() throws IOException {
        failBefore(load(FILE), sql("Last", "A", "SELECT * FROM later"));
        job.deliver(FILE, "2");
        assertThat(run(2, Mode.IF_DUE)).isEqualTo(Outcome.FAILURE);
        job.database().execute("CREATE TABLE later (id int)");
        assertThatThrownBy(() -> run(2, Mode.RESUME)).hasMessageContaining("due run was not started");

        on(2).skip(JOB);

        assertThatThrownBy(() -> run(2, Mode.RESUME)).hasMessageContaining("no failed run");
        assertThat(job.ids()).containsExactly("2");
    }

    @Test
    void aRunByHandOnlyFinishesTheFailedRun() throws IOException {
        failBefore(load(FILE));

        assertThat(run(1, Mode.NOW)).isEqualTo(Outcome.SUCCESS);

        assertThat(job.ids()).containsExactly("1");
    }

    @Test
    void aFileThatTheRunFetchesCountsEvenOnceItIsMovedAway() throws IOException {
        failBefore(
                files("Fetch", "copy", FILE, "work.csv"),
                files("Claim", "move", "work.csv", "claimed.csv"),
                load("claimed.csv"),
                files("Move", "move", "claimed.csv", "done.csv"));
        expectRefusalOnTheSecondNight();

        assertThat(job.ids()).containsExactly("2");
    }

    private String appendingScript(String options) {
        String code = "public class Main extends Script { public void run() throws Exception {"
                + " java.nio.file.Files.write(java.nio.file.Path.of(\\`%s\\`),"
                + " java.nio.file.Files.readAllBytes(java.nio.file.Path.of(\\`%s\\`)),"
                + " java.nio.file.StandardOpenOption.CREATE, java.nio.file.StandardOpenOption.APPEND); } }";
        return "`Script`: {`type`: `script`, `options`: {%s}, `settings`: {`script`: `%s`}}"
                .formatted(
                        options,
                        code.formatted(
                                job.path("all.csv").toString().replace('\\', '/'),
                                job.path(FILE).toString().replace('\\', '/')));
    }

    @Test
    void aScriptMayHaveOpenedTheFile() throws IOException {
        failBefore(appendingScript(""));
        expectRefusalOnTheSecondNight();

        assertThat(Files.readAllLines(job.path("all.csv"))).containsExactly("id", "2");
    }

    @Test
    void aScriptThatIsSafeToRepeatLetsBothRunsHappen() throws IOException {
        failBefore(appendingScript("`safeToRepeat`: true"));

        assertThat(run(2, Mode.IF_DUE)).isEqualTo(Outcome.SUCCESS);

        assertThat(Files.readAllLines(job.path("all.csv"))).hasSize(4);
    }

    @Test
    void aFixedNameAmongDatedOnesIsRefusedWhateverItsDigits() throws IOException {
        job.deliver("shop1234.csv", "7");
        job.deliver("orders_20270101.csv", "1");
        job.deliver("orders_20270102.csv", "2");
        failBefore(load(DATED), load("shop1234.csv").replace("`Load`", "`Fixed`"));

        assertThatThrownBy(() -> run(2, Mode.IF_DUE)).hasMessageContaining("due run was not started");

        assertThat(job.ids()).containsExactly("1", "7");
    }

    @Test
    void aFileThatIsOnlyCopiedLetsBothRunsHappen() throws IOException {
        failBefore(files("Copy", "copy", FILE, "out.csv"), LOG);
        job.deliver(FILE, "2");

        assertThat(run(2, Mode.IF_DUE)).isEqualTo(Outcome.SUCCESS);

        assertThat(job.path("log.txt")).hasContent("xx");
    }

    @Test
    void filesThatAreNamedByDateAreEachLoadedOnce() throws IOException {
        failBefore(load(DATED));
        job.deliver("orders_20270101.csv", "1");
        job.deliver("orders_20270102.csv", "2");

        assertThat(run(2, Mode.IF_DUE)).isEqualTo(Outcome.SUCCESS);

        assertThat(job.ids()).containsExactly("1", "2");
    }

    @Test
    void aFileThatIsMovedAwayLetsBothRunsHappen() throws IOException {
        Files.createDirectory(job.path("in"));
        failBefore(each(chain(load("=@File"), files("Move", "move", "=@File", "done.csv"))), LOG);
        job.deliver("in/" + FILE, "2");

        assertThat(run(2, Mode.IF_DUE)).isEqualTo(Outcome.SUCCESS);

        assertThat(job.ids()).containsExactly("2");
        assertThat(job.path("log.txt")).hasContent("xx");
    }
}

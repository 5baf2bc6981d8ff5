package io.millrace.core.job;

import static io.millrace.core.model.AlertEvent.FAILURE;
import static io.millrace.core.model.AlertEvent.RECOVERY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.MillraceException;
import io.millrace.core.TestPackages;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.event.Outcome;
import io.millrace.core.job.JobRunner.Mode;
import io.millrace.core.job.JobStatus.State;
import io.millrace.core.launch.RunLauncher;
import io.millrace.core.launch.RunOptions;
import io.millrace.core.model.StepPath;
import io.millrace.core.run.RunRequest;
import io.millrace.core.staging.ScratchFolder;
import io.millrace.core.store.PackageFile;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests that a job neither leaves out nor repeats a night's work after a failure. */
class CatchUpTest extends JobFixture {
    /** Returns a task that notes the day of the month by each of the package's clocks. */
    private String datedTask(String name, String after) {
        return packages.task(name, after, context -> {
            if (failing.contains(name)) {
                throw new MillraceException(name + " is broken.");
            }
            work.add(name + " " + context.variables().find("Days").orElseThrow().object());
        });
    }

    private void installDated(String moreKeys) {
        project("UTC", moreKeys);
        String days = "(DT_WSTR, 2) DAY(GETDATE()) + (DT_WSTR, 2) DAY(@[System::StartTime])";
        String load = datedTask("Load", "'Extract'").replace("'after'", "'expressions': {'key': 'KEY'}, 'after'");
        String key = load.replaceAll(".*'settings': \\{'key': '(.*)'.*", "$1");
        packages.write(
                "nightly.json",
                TestPackages.packageOf(
                                datedTask("Extract", ""), load.replace("KEY", "\\'" + key + "\\' + LEFT(@Days, 0)"))
                        .replace("'tasks'", "'variables': {'Days': {'expression': '" + days + "'}}, 'tasks'"));
        jobs.install(JOB);
    }

    /** Does what {@code millrace run --resume} does. */
    private Outcome resumeOutsideTheJob(Map<String, String> parameters) {
        PackageFile file = PackageFile.read(jobs.working(JOB).packageFile());
        RunRequest request =
                RunRequest.of(file.definition(), new StepConfigurer(packages.catalog(), file.folder()), parameters);
        RunOptions resume = RunOptions.resumeFrom(StepPath.PACKAGE);
        try (RunLauncher launcher =
                new RunLauncher(home, file.path(), request, resume, null, event -> {}, warnings::add)) {
            return launcher.run().execute();
        }
    }

    private void failOnce(String task) {
        failing.add(task);
        assertThat(callAt("2027-01-05T02:15")).contains(Outcome.FAILURE);
        failing.clear();
    }

    @Test
    void eachNightRunsWithItsOwnDateEvenIfTheFailedRunHadDoneNothing() {
        installDated(", 'catchUp': 'each'");
        failing.add("Extract");
        callAt("2027-01-05T02:15");
        callAt("2027-01-06T02:15");
        assertThat(check().detail()).contains("the run for 2027-01-05 02:15", "jobs skip");
        failing.clear();

        assertThat(callAt("2027-01-08T02:15")).contains(Outcome.SUCCESS);

        assertThat(work)
                .containsExactly(
                        "Extract 55",
                        "Load 55",
                        "Extract 66",
                        "Load 66",
                        "Extract 77",
                        "Load 77",
                        "Extract 88",
                        "Load 88");
    }

    @Test
    void aResumedRunKeepsTheDateOfItsNight() {
        installDated("");
        failOnce("Load");

        callAt("2027-01-06T02:15");

        assertThat(work).containsExactly("Extract 55", "Load 55", "Extract 66", "Load 66");
    }

    @Test
    void aRunByHandDoesNotLoadTheSameDayTwice() {
        installDated(", 'catchUp': 'each'");
        failOnce("Load");
        at("2027-01-05T09:00");

        run(Mode.NOW);

        assertThat(work).containsExactly("Extract 55", "Load 55");
    }

    @Test
    void anUnclearUseOfTheDateIsRefusedUntilTheJobSaysWhatItNeeds() {
        installDated("");
        failOnce("Extract");

        assertThatThrownBy(() -> callAt("2027-01-06T02:15")).hasMessageContainingAll("\"Load\"", "catchUp");
        installDated(", 'catchUp': 'once'");
        run(Mode.RESUME);

        assertThat(work).containsExactly("Extract 66", "Load 66");
    }

    @Test
    void afreshDoesTheSameNightAgainAndSkipGivesItUp() {
        installDated(", 'catchUp': 'each'");
        failing.add("Load");
        callAt("2027-01-05T02:15");
        callAt("2027-01-06T02:15");
        run(Mode.AFRESH);
        failing.clear();

        assertThat(jobs.skip(JOB)).startsWith("2027-01-05 02:15");
        run(Mode.RESUME);

        assertThat(work).containsExactly("Extract 55", "Extract 55", "Extract 66", "Load 66");
        assertThatThrownBy(() -> jobs.skip(JOB)).hasMessageContaining("no failed run");
    }

    @Test
    void aRunThatWasFinishedOutsideTheJobIsNotDoneAgain() {
        jobs.install(JOB);
        failing.add("Load");
        callAt("2027-01-05T02:15");
        assertThat(resumeOutsideTheJob(Map.of())).isEqualTo(Outcome.FAILURE);
        assertThat(check().state()).isEqualTo(State.FAILED);
        failing.clear();
        assertThat(resumeOutsideTheJob(Map.of())).isEqualTo(Outcome.SUCCESS);

        assertThat(jobs.status(JOB).state()).isEqualTo(State.SUCCEEDED);
        assertThatThrownBy(() -> run(Mode.RESUME)).hasMessageContaining("no failed run");
        assertThat(events()).containsExactly(FAILURE, RECOVERY);
        callAt("2027-01-06T02:15");

        assertThat(work).containsExactly("Extract", "Load", "Extract", "Load");
    }

    @Test
    void aRunThatWasFinishedLateOutsideTheJobHoldsBackTheDueOne() {
        jobs.install(JOB);
        failing.add("Load");
        callAt("2027-01-05T02:15");
        callAt("2027-01-06T02:15");
        failing.clear();
        resumeOutsideTheJob(Map.of());

        assertThatThrownBy(() -> callAt("2027-01-06T02:30")).hasMessageContaining("due run was not started");
        assertThat(work).containsExactly("Extract", "Load");
        assertThat(callAt("2027-01-07T02:15")).contains(Outcome.SUCCESS);
    }

    @Test
    void aRunThatCouldNotStartIsSettledOnlyByOneWithTheSameParameters() {
        String parameters = "'parameters': {'key': {'sensitive': true}, 'n': {}}, 'tasks'";
        packages.write("nightly.json", TestPackages.packageOf(task("Load", "")).replace("'tasks'", parameters));
        project("UTC", ", 'parameters': {'key': 'file:gone', 'n': '1'}");
        assertThatThrownBy(() -> run(Mode.NOW)).hasMessageContaining("gone");

        resumeOutsideTheJob(Map.of("key", "sesame", "n", "2"));
        assertThat(check().state()).isEqualTo(State.FAILED);
        resumeOutsideTheJob(Map.of("key", "sesame", "n", "1"));

        assertThatThrownBy(() -> run(Mode.RESUME)).hasMessageContaining("no failed run");
    }

    @Test
    void aDeletedCheckpointIsTakenNeitherForASuccessNorForAFreshStart() {
        jobs.install(JOB);
        failOnce("Load");
        ScratchFolder.delete(home.checkpoints());

        assertThat(check().state()).isEqualTo(State.FAILED);
        assertThatThrownBy(() -> run(Mode.RESUME)).hasMessageContainingAll("checkpoint is gone", "--afresh");
        assertThat(work).containsExactly("Extract");
    }

    @Test
    void otherParameterValuesDoNotRepeatFinishedWork() {
        packages.write(
                "nightly.json",
                TestPackages.packageOf(task("Extract", ""), task("Load", "'Extract'"))
                        .replace("'tasks'", "'parameters': {'n': {}}, 'tasks'"));
        project("UTC", ", 'parameters': {'n': '1'}");
        jobs.install(JOB);
        failOnce("Load");
        project("UTC", ", 'parameters': {'n': '2'}");
        jobs.install(JOB);

        assertThatThrownBy(() -> run(Mode.RESUME)).hasMessageContaining("parameter value");
        run(Mode.RESUME, "Load");

        assertThat(work).containsExactly("Extract", "Load");
    }

    private void run(Mode mode, String from) {
        runner().run(mode, RunOptions.resumeFrom(StepPath.parse(from)));
    }
}

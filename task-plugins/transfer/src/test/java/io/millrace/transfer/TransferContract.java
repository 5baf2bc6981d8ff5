package io.millrace.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.connection.ConnectionInfo;
import io.millrace.api.data.Table;
import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.home.Home;
import io.millrace.core.launch.RunLauncher;
import io.millrace.core.launch.RunOptions;
import io.millrace.core.model.StepPath;
import io.millrace.core.plugin.PluginCatalog;
import io.millrace.core.run.RunRequest;
import io.millrace.core.store.PackageFile;
import io.millrace.testkit.Harness;
import io.millrace.testkit.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests of the File Transfer task that every kind of server must pass. */
abstract class TransferContract<S extends TestServer> {
    private static final String COPY = "\"operation\": \"%s\", \"localFolder\": \"local\", \"files\": \"%s\"";

    @TempDir
    Path folder;

    Path local;
    Path remote;
    S server;
    String timeout = "20 s";

    abstract S start(Path root) throws Exception;

    @BeforeEach
    void startServer() throws Exception {
        local = Files.createDirectory(folder.resolve("local"));
        remote = Files.createDirectory(folder.resolve("remote"));
        Files.writeString(folder.resolve("password"), TestServer.PASSWORD);
        server = start(remote);
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    private String settingsOf(String connection) {
        return "{\"port\": %d, \"user\": \"ana\", \"password\": \"file:password\", \"timeout\": \"%s\", %s}"
                .formatted(server.port(), timeout, connection);
    }

    Result run(String connection, String settings) {
        return Harness.in(folder)
                .variable("Files", "table", "")
                .connection("Server", server.kind(), settingsOf(connection))
                .run(FileTransferTask.class, "{\"connection\": \"Server\", " + settings + "}");
    }

    Result run(String settings) {
        return run(server.trust(), settings);
    }

    /** Returns the errors of a task that only signs in and looks. */
    List<String> signIn(String connection) {
        return run(connection, "\"operation\": \"list\", \"files\": \"*\", \"variable\": \"User::Files\"")
                .errors();
    }

    private Result copy(String operation, String files, String more) {
        return run(COPY.formatted(operation, files) + more);
    }

    private Path source(String operation) {
        return operation.equals("upload") ? local : remote;
    }

    private Path target(String operation) {
        return operation.equals("upload") ? remote : local;
    }

    private static String[] names(Path folder) {
        return folder.toFile().list();
    }

    @ParameterizedTest
    @ValueSource(strings = {"upload", "download"})
    void movesTheMatchingFilesByteForByte(String operation) throws IOException {
        byte[] bytes = new byte[300_000];
        new Random(1).nextBytes(bytes);
        Files.write(source(operation).resolve("a [1].CSV"), bytes);
        for (String name : List.of("empty.csv", "other.txt", ".hidden.csv")) {
            Files.createFile(source(operation).resolve(name));
        }
        Files.createDirectory(source(operation).resolve("folder.csv"));

        assertThat(copy(operation, "*.c?v", ", \"removeSource\": true").errors())
                .isEmpty();

        assertThat(names(target(operation))).containsExactlyInAnyOrder("a [1].CSV", "empty.csv");
        assertThat(target(operation).resolve("a [1].CSV")).hasBinaryContent(bytes);
        assertThat(names(source(operation))).containsExactlyInAnyOrder("other.txt", ".hidden.csv", "folder.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"upload", "download"})
    void failsSkipsOrOverwritesWhereTheTargetExists(String operation) throws IOException {
        Files.writeString(source(operation).resolve("a"), "first");
        Files.writeString(source(operation).resolve("b"), "new");
        Path taken = Files.writeString(target(operation).resolve("b"), "old");

        assertThat(copy(operation, "*", "").errors()).singleElement().asString().contains("exists");
        assertThat(names(target(operation))).containsExactly("b");
        assertThat(copy(operation, "*", ", \"ifExists\": \"skip\", \"removeSource\": true")
                        .errors())
                .isEmpty();
        assertThat(names(source(operation))).containsExactly("b");
        assertThat(taken).hasContent("old");
        assertThat(copy(operation, "b", ", \"ifExists\": \"overwrite\"").errors())
                .isEmpty();
        assertThat(taken).hasContent("new");
        assertThat(names(target(operation))).containsExactlyInAnyOrder("a", "b");
    }

    @ParameterizedTest
    @CsvSource({"upload, FAIL", "download, FAIL", "upload, HANG", "download, HANG"})
    void aBrokenTransferLeavesBothFilesWhole(String operation, TestServer.Fault fault) throws IOException {
        Path source = Files.write(source(operation).resolve("big"), new byte[8_000_000]);
        Path old = Files.writeString(target(operation).resolve("big"), "old");
        server.fault = fault;
        timeout = fault == TestServer.Fault.HANG ? "1 s" : timeout;

        Result result = copy(operation, "big", ", \"ifExists\": \"overwrite\", \"removeSource\": true");

        assertThat(result.errors())
                .singleElement()
                .asString()
                .contains(fault == TestServer.Fault.HANG ? "in time" : "\"big\"");
        assertThat(old).hasContent("old");
        assertThat(source).exists();
        if (fault == TestServer.Fault.FAIL) {
            assertThat(names(target(operation))).containsExactly("big");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"x/../../escaped", "x\\..\\..\\escaped"})
    void aListedNameCannotLeaveTheFolder(String name) throws IOException {
        Files.createFile(remote.resolve("a"));
        server.listedName = name;

        assertThat(copy("download", "*", "").errors())
                .singleElement()
                .asString()
                .contains("not a plain file name");
        assertThat(folder.resolve("escaped")).doesNotExist();
    }

    @Test
    void makesListsDeletesAndRemoves() throws IOException {
        String inFolder = "\"remoteFolder\": \"in/2026 Q1/\", \"operation\": ";
        assertThat(run(inFolder + "\"make-folder\"").errors()).isEmpty();
        Files.writeString(remote.resolve("in/2026 Q1/b.csv"), "12345");
        Files.writeString(remote.resolve("in/2026 Q1/a.csv"), "1");

        Table listed = (Table) run(inFolder + "\"list\", \"files\": \"*\", \"variable\": \"User::Files\"")
                .variable("User::Files");
        assertThat(listed.rows()).containsExactly(List.of("a.csv", 1L), List.of("b.csv", 5L));
        assertThat(run(inFolder + "\"remove-folder\"").errors())
                .singleElement()
                .asString()
                .contains("not empty");
        assertThat(run(inFolder + "\"delete\", \"files\": \"*.csv\"").information())
                .contains("Deleted 2 files.");
        assertThat(run(inFolder + "\"remove-folder\"").errors()).isEmpty();
        assertThat(remote.resolve("in")).isEmptyDirectory();
    }

    @Test
    void noFilesFailUnlessAllowedAndAMissingFolderAlways() {
        assertThat(copy("download", "*.csv", "").errors())
                .singleElement()
                .asString()
                .contains("No file in", "allowNone");
        assertThat(copy("download", "*.csv", ", \"allowNone\": true").errors()).isEmpty();
        assertThat(copy("download", "*.csv", ", \"allowNone\": true, \"remoteFolder\": \"nowhere\"")
                        .errors())
                .singleElement()
                .asString()
                .contains("Cannot list \"nowhere\"");
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() throws IOException {
        Files.writeString(folder.resolve("password"), "wrong-word");

        assertThat(signIn(server.trust()))
                .singleElement()
                .asString()
                .contains("refused to sign in \"ana\"")
                .doesNotContain("wrong-word");
    }

    /** A time limit stops a task in the way that Stop does. */
    @ParameterizedTest
    @ValueSource(strings = {"upload", "download"})
    void stopEndsATransferThatHangs(String operation) throws IOException {
        Path source = Files.write(source(operation).resolve("big"), new byte[8_000_000]);
        Path old = Files.writeString(target(operation).resolve("big"), "old");
        server.fault = TestServer.Fault.HANG;
        timeout = "10 min";
        Files.writeString(folder.resolve("p.json"), """
                {"format": 1, "connections": {"Server": {"type": "%s", "settings": %s}},
                 "tasks": {"Copy": {"type": "file-transfer", "options": {"timeLimit": "2 s"},
                   "settings": {"connection": "Server", "ifExists": "overwrite", "removeSource": true, %s}}}}""".formatted(
                        server.kind().getAnnotation(ConnectionInfo.class).id(),
                        settingsOf(server.trust()),
                        COPY.formatted(operation, "big")));

        Result result = Harness.in(folder)
                .runPackage(Path.of("p.json"), Map.of(), List.of(server.kind(), FileTransferTask.class));

        assertThat(result.errors()).singleElement().asString().contains("time limit");
        assertThat(result.warnings()).as("of a task that had to be abandoned").isEmpty();
        assertThat(old).hasContent("old");
        assertThat(source).exists();
        assertThat(names(local)).containsExactly("big");
    }

    private Result runTasks(String tasks) throws IOException {
        Files.writeString(folder.resolve("p.json"), """
                {"format": 1, "connections": {"Server": {"type": "%s", "settings": %s}}, "tasks": {%s}}""".formatted(
                        server.kind().getAnnotation(ConnectionInfo.class).id(), settingsOf(server.trust()), tasks));
        return Harness.in(folder)
                .runPackage(Path.of("p.json"), Map.of(), List.of(server.kind(), FileTransferTask.class));
    }

    /** Does what {@code millrace run --resume} does, with a download, an upload of receipt.csv, and a delete. */
    private Outcome resumeDownloadAndDelete(List<String> warnings) throws IOException {
        Files.writeString(folder.resolve("p.json"), """
                {"format": 1, "connections": {"Server": {"type": "%s", "settings": %s}}, "tasks": {
                  "Get": {"type": "file-transfer", "settings": {"connection": "Server", %s}},
                  "Put": {"type": "file-transfer", "after": ["Get"], "settings": {"connection": "Server", %s}},
                  "Clear": {"type": "file-transfer", "after": ["Put"],
                    "settings": {"connection": "Server", "operation": "delete", "files": "*"}}}}""".formatted(
                        server.kind().getAnnotation(ConnectionInfo.class).id(),
                        settingsOf(server.trust()),
                        COPY.formatted("download", "*.csv"),
                        COPY.formatted("upload", "receipt.csv")));
        PackageFile file = PackageFile.read(folder.resolve("p.json"));
        PluginCatalog catalog = PluginCatalog.ofClasses(List.of(server.kind(), FileTransferTask.class));
        RunRequest request = RunRequest.of(file.definition(), new StepConfigurer(catalog, folder), Map.of());
        Path home = folder.resolve("home");
        try (RunLauncher launcher = new RunLauncher(
                new Home(home, home, home),
                file.path(),
                request,
                RunOptions.resumeFrom(StepPath.PACKAGE),
                null,
                event -> {
                    if (event.kind() == EventKind.ON_WARNING) {
                        warnings.add(event.message());
                    }
                },
                warnings::add)) {
            return launcher.run().execute();
        }
    }

    @Test
    void aResumedDeleteLeavesWhatHasArrivedSinceTheDownload() throws IOException {
        List<String> warnings = new CopyOnWriteArrayList<>();
        for (String name : List.of("old.csv", "replaced.csv")) {
            Files.writeString(remote.resolve(name), "1");
        }
        assertThat(resumeDownloadAndDelete(warnings)).isEqualTo(Outcome.FAILURE);
        for (String name : List.of("new.csv", "replaced.csv", "unwanted.txt")) {
            Files.writeString(remote.resolve(name), "22");
        }
        Files.createFile(local.resolve("receipt.csv"));

        assertThat(resumeDownloadAndDelete(warnings)).isEqualTo(Outcome.SUCCESS);

        assertThat(names(remote)).containsExactlyInAnyOrder("new.csv", "replaced.csv");
        assertThat(warnings)
                .filteredOn(text -> text.contains("left for the next run"))
                .hasSize(2);
    }

    private static String task(String settings) {
        return """
                "Copy": {"type": "file-transfer", "options": {"retries": 1, "retryDelay": "1 ms"},
                  "settings": {"connection": "Server", %s}}""".formatted(settings);
    }

    /** Only the second file is long enough for a fault. */
    private void breakOnceInTheSecondFile(String operation) throws IOException {
        Files.createFile(source(operation).resolve("a"));
        Files.write(source(operation).resolve("b"), new byte[300_000]);
        server.fault = TestServer.Fault.FAIL_ONCE;
    }

    @ParameterizedTest
    @CsvSource({
        "download, fail, false",
        "download, fail, true",
        "download, skip, true",
        "download, overwrite, false",
        "upload, fail, true",
        "upload, skip, false",
        "upload, overwrite, true"
    })
    void aRetryCompletesABrokenTransfer(String operation, String ifExists, boolean removeSource) throws IOException {
        breakOnceInTheSecondFile(operation);

        Result result = runTasks(task(COPY.formatted(operation, "*")
                + ", \"ifExists\": \"%s\", \"removeSource\": %s".formatted(ifExists, removeSource)));

        assertThat(result.errors()).isEmpty();
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("\"b\""));
        assertThat(names(target(operation))).containsExactlyInAnyOrder("a", "b");
        assertThat(target(operation).resolve("b")).hasSize(300_000);
        assertThat(names(source(operation))).hasSize(removeSource ? 0 : 2);
    }

    @Test
    void anUploadThatWouldFailOnItsOwnFilesSaysHowFarItGot() throws IOException {
        breakOnceInTheSecondFile("upload");

        assertThat(told(runTasks(task(COPY.formatted("upload", "*")))))
                .contains("\"a\" has been uploaded", "unknown whether");
        assertThat(names(remote)).containsExactly("a");
    }

    @Test
    void aRetryDoesNotSkipACopyWhoseSourceIsStillThere() throws IOException {
        Files.createFile(remote.resolve("a"));
        server.undeletable = "a";

        Result result =
                runTasks(task(COPY.formatted("download", "*") + ", \"ifExists\": \"skip\", \"removeSource\": true"));

        assertThat(result.succeeded()).isFalse();
        assertThat(told(result)).contains("\"a\" has been downloaded", "unknown whether");
    }

    @Test
    void aDeletionIsInDoubtUnlessItWasRefusedAtOnce() throws IOException {
        String delete = task("\"operation\": \"delete\", \"files\": \"*\"");
        Files.createFile(remote.resolve("a"));
        Files.createFile(remote.resolve("b"));
        server.undeletable = "a";
        assertThat(runTasks(delete).errors())
                .singleElement()
                .asString()
                .contains("Cannot delete")
                .doesNotContain("unknown");

        server.undeletable = "";
        server.hangsAfterDeleting = true;
        timeout = "3 s";
        assertThat(told(runTasks(delete))).contains("\"a\" may have been deleted", "unknown whether");
        assertThat(names(remote)).containsExactly("b");
    }

    private Result inTransaction(String tasks) throws IOException {
        return runTasks(
                "\"All\": {\"type\": \"sequence\", \"options\": {\"transaction\": true}, \"tasks\": {" + tasks + "}}");
    }

    @Test
    void inATransactionAnUploadRemovesItsSourceOnlyAtTheCommit() throws IOException {
        Path source = Files.createFile(local.resolve("a"));
        String upload = task(COPY.formatted("upload", "*") + ", \"ifExists\": \"overwrite\", \"removeSource\": true");
        String failing = """
                , "Fail": {"type": "file-transfer", "after": [{"task": "Copy"}], "settings": {"connection": "Server", %s}}""".formatted(COPY.formatted("download", "none"));

        assertThat(told(inTransaction(upload + failing))).contains("No file in");
        assertThat(remote.resolve("a")).exists();
        assertThat(source).exists();
        assertThat(inTransaction(upload).errors()).isEmpty();
        assertThat(source).doesNotExist();
    }

    @Test
    void inATransactionNothingIsDeletedOnTheServer() throws IOException {
        Path source = Files.createFile(remote.resolve("a"));

        for (String settings : List.of(
                "\"operation\": \"delete\", \"files\": \"*\"",
                COPY.formatted("download", "*") + ", \"removeSource\": true")) {
            assertThat(told(inTransaction(task(settings)))).contains("cannot be deleted inside a transaction");
        }
        assertThat(source).exists();
        assertThat(local).isEmptyDirectory();
    }

    /** The failure of a try before the last is a warning. */
    private static String told(Result result) {
        return String.join(" ", result.warnings()) + " " + String.join(" ", result.errors());
    }
}

package io.millrace.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.connection.ConnectionInfo;
import io.millrace.api.connection.ConnectionManager;
import io.millrace.api.connection.Mailer;
import io.millrace.api.setting.Setting;
import io.millrace.script.component.ScriptDestination;
import io.millrace.script.component.ScriptSource;
import io.millrace.script.component.ScriptTransformation;
import io.millrace.testkit.Harness;
import io.millrace.testkit.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests that a retry runs a script again only if its first try had no side effects. In the scripts, ` stands for a
 * double quote.
 */
class SideEffectsTest {
    private static final String RETRY = "'retries': 1, 'retryDelay': '1 ms'";
    private static final String HELPERS = """
            java.sql.Connection db() { return connection(`Db`, java.sql.Connection.class); } \
            void sql(java.sql.Connection db, String text) throws Exception { db.createStatement().execute(text); } \
            void insert(java.sql.Connection db) throws Exception { sql(db, `INSERT INTO t VALUES (1)`); } \
            void fail() { throw new IllegalStateException(`broken`); } \
            void mail() { var none = java.util.List.<String>of(); \
              connection(`Mail`, io.millrace.api.connection.Mailer.class).send(new io.millrace.api.connection.Mailer.Mail( \
                ``, none, none, none, ``, ``, false, java.util.List.of())); }""";
    private static final List<Mailer.Mail> SENT = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private String url;

    /** An SQLite file. */
    @ConnectionInfo(id = "db", name = "Db", description = "For tests.", provides = Connection.class)
    public static final class Sqlite implements ConnectionManager<Sqlite.Settings> {
        public record Settings(@Setting(label = "URL") String url) {}

        @Override
        public Connection open(Settings settings) throws SQLException {
            return DriverManager.getConnection(settings.url());
        }

        @Override
        public String test(Settings settings) {
            return "";
        }
    }

    /** Keeps what it is given to send. */
    @ConnectionInfo(id = "outbox", name = "Outbox", description = "For tests.", provides = Mailer.class)
    public static final class Outbox implements ConnectionManager<Outbox.Nothing> {
        public record Nothing() {}

        @Override
        public Mailer open(Nothing settings) {
            return SENT::add;
        }

        @Override
        public String test(Nothing settings) {
            return "";
        }
    }

    @BeforeEach
    void createTable() throws SQLException {
        SENT.clear();
        url = "jdbc:sqlite:" + folder.resolve("a.db").toString().replace('\\', '/');
        try (Connection connection = DriverManager.getConnection(url)) {
            connection.createStatement().execute("CREATE TABLE t (n INT NOT NULL)");
        }
    }

    private int rows() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                ResultSet count = connection.createStatement().executeQuery("SELECT count(*) FROM t")) {
            count.next();
            return count.getInt(1);
        }
    }

    private Result run(String task) throws IOException {
        String json = """
                {'format': 1, 'connections': {'Db': {'type': 'db', 'settings': {'url': '%s'}}, 'Mail': {'type': 'outbox'}},
                 'tasks': {'Work': %s}}""".formatted(url, task);
        Files.writeString(folder.resolve("p.json"), json.replace('\'', '"').replace("`", "\\\""));
        return Harness.in(folder)
                .runPackage(
                        Path.of("p.json"),
                        Map.of(),
                        List.of(
                                ScriptTask.class,
                                ScriptSource.class,
                                ScriptTransformation.class,
                                ScriptDestination.class,
                                Sqlite.class,
                                Outbox.class));
    }

    private static String task(String options, String code) {
        return """
                {'type': 'script', 'options': {%s}, 'settings': {'script':
                  ['public class Main extends Script { %s public void run() throws Exception { information(`try`); %s } }']}}""".formatted(options, HELPERS, code);
    }

    private static String component(String method, String code) {
        return "'connections': ['Db', 'Mail'], 'script': ['public class Main extends ScriptComponent { %s public void %s throws Exception { %s } }']"
                .formatted(HELPERS, method, code);
    }

    /** Runs a flow of one row from a source to a second component. */
    private Result flow(String inSource, String type, String onError, String inSecond) throws IOException {
        return run("""
                {'type': 'data-flow', 'options': {%s}, 'components': {
                  'Source': {'type': 'script-source', 'settings': {'outputColumns': [{'name': 'n', 'type': 'int'}], %s}},
                  'Second': {'type': '%s', 'from': 'Source', 'options': {'onError': '%s'}, 'settings': {%s}}}}""".formatted(
                        RETRY,
                        component("createRows()", "information(`try`); " + inSource + " addOutputRow();"),
                        type,
                        onError,
                        component("processRow(Row row)", inSecond)));
    }

    private static void assertUnknownAfterOneTry(Result result) {
        assertThat(result.succeeded()).isFalse();
        assertThat(String.join(" ", result.errors())).contains("unknown whether");
        assertThat(result.information()).containsOnlyOnce("try");
    }

    private static void assertTriedTwice(Result result) {
        assertThat(result.errors()).isNotEmpty().noneMatch(error -> error.contains("unknown"));
        assertThat(result.information()).filteredOn("try"::equals).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "insert(db()); fail();",
                "insert(db()); setResult(FAILURE);",
                "insert(db()); error(`broken`);",
                "db().prepareStatement(`INSERT INTO t VALUES (1) RETURNING n`).executeQuery().close(); fail();",
                "var db = db(); db.setAutoCommit(false); insert(db); db.commit(); insert(db); fail();",
                "var db = db(); db.setAutoCommit(false); insert(db); db.setAutoCommit(true); fail();",
                "var db = db(); db.setAutoCommit(false); insert(db); sql(db, `COMMIT`); fail();",
                "var s = db().prepareStatement(`INSERT INTO t VALUES (?)`); s.setInt(1, 1); s.addBatch();"
                        + " s.setObject(1, null); s.addBatch(); s.executeBatch();",
                "insert(db().createStatement().getConnection()); fail();"
            })
    void aTaskThatFailsAfterACommitIsNotTriedAgain(String code) throws Exception {
        assertUnknownAfterOneTry(run(task(RETRY, code)));
        assertThat(rows()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sql(db(), `SELECT * FROM t`); fail();",
                "sql(db(), `SELECT * FROM t`); error(`broken`);",
                "sql(db(), `INSERT INTO t VALUES (NULL)`);",
                "var db = db(); db.setAutoCommit(false); insert(db); fail();",
                "var db = db(); db.setAutoCommit(false); insert(db); db.rollback(); db.commit(); fail();"
            })
    void aTaskThatHasCommittedNothingIsTriedAgain(String code) throws Exception {
        assertTriedTwice(run(task(RETRY, code)));
        assertThat(rows()).isZero();
    }

    @Test
    void soIsOneWhoseChangeATransactionRollsBack() throws Exception {
        assertTriedTwice(run("{'type': 'sequence', 'options': {'transaction': true}, 'tasks': {'Script': %s}}"
                .formatted(task(RETRY, "insert(db()); fail();"))));
        assertThat(rows()).isZero();
    }

    @Test
    void anErrorThatDoesNotFailTheTaskRaisesNoDoubt() throws Exception {
        Result result = run(task(RETRY + ", 'maxErrors': 2", "insert(db()); error(`odd`);"));

        assertThat(result.errors()).noneMatch(error -> error.contains("unknown"));
        assertThat(rows()).isEqualTo(1);
    }

    @Test
    void aMailIsSentOnce() throws IOException {
        Result result = run(task(RETRY, "mail(); fail();"));

        assertUnknownAfterOneTry(result);
        assertThat(String.join(" ", result.warnings()))
                .contains("broken (script line 1). The script had already sent a mail through \"Mail\".");
        assertThat(SENT).hasSize(1);
    }

    @Test
    void aScriptCanSayThatTheOutcomeIsUnknown() throws IOException {
        String code = "throw new io.millrace.api.UnknownOutcomeException(`No answer.`, null);";

        assertUnknownAfterOneTry(run(task(RETRY, code)));
        assertUnknownAfterOneTry(flow("", "script-transformation", "ignore", code));
        assertUnknownAfterOneTry(flow("if (true) " + code, "script-transformation", "fail", ""));
    }

    @Test
    void aFlowWhoseScriptsOnlyReadIsTriedAgain() throws IOException {
        assertTriedTwice(flow("sql(db(), `SELECT * FROM t`);", "script-transformation", "fail", "fail();"));
    }

    @Test
    void aFlowWhoseScriptHasChangedSomethingIsNot() throws Exception {
        assertUnknownAfterOneTry(flow("insert(db());", "script-transformation", "fail", "fail();"));
        assertUnknownAfterOneTry(flow("", "script-transformation", "fail", "mail(); fail();"));
        assertThat(rows()).isEqualTo(1);
        assertThat(SENT).hasSize(1);
    }

    @Test
    void aDestinationCountsOnceItsCodeHasRun() throws IOException {
        assertTriedTwice(flow("fail();", "script-destination", "fail", ""));
        assertUnknownAfterOneTry(flow("", "script-destination", "fail", "fail();"));
    }

    @Test
    void anAppendWithoutAConnectionIsNotRepeated() throws IOException {
        String append = "try (var log = new java.io.FileWriter(`%s`, true)) { log.write(`x`); }"
                .formatted(folder.resolve("log.txt").toString().replace('\\', '/'));

        assertUnknownAfterOneTry(run(task(RETRY, append + " fail();")));
        assertUnknownAfterOneTry(flow(append + " fail();", "script-destination", "fail", ""));

        assertThat(folder.resolve("log.txt")).hasContent("xx");
    }

    @Test
    void aWriterThatOnlyFlushesIsNoAppend() throws IOException {
        String file = "java.nio.file.Path.of(`%s`).toFile()"
                .formatted(folder.resolve("log.txt").toString().replace('\\', '/'));
        String print = "new java.io.PrintWriter(new java.io.FileWriter(%s), true).close(); fail();";

        assertTriedTwice(run(task(RETRY, print.formatted(file))));
        assertUnknownAfterOneTry(run(task(RETRY, print.formatted(file + ", true"))));
    }
}

package io.millrace.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.configure.StepConfigurer;
import io.millrace.core.event.EventKind;
import io.millrace.core.event.Outcome;
import io.millrace.core.event.RunListener;
import io.millrace.core.home.Home;
import io.millrace.core.launch.RunLauncher;
import io.millrace.core.launch.RunOptions;
import io.millrace.core.plugin.PluginLoader;
import io.millrace.core.run.RunRequest;
import io.millrace.core.store.PackageFile;
import io.millrace.database.TestDatabase;
import io.millrace.database.TestServers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An incremental source does not send rows twice through a flow that routes or combines them. */
class IncrementalFlowTest {
    private static final PluginLoader PLUGINS = PluginLoader.inPlace();
    private static final String REFUNDS = "\"connection\": \"Db\", \"table\": \"refunds\", \"create\": true";

    private Shell shell;
    private TestDatabase database;

    @BeforeEach
    void fillTheSource(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        database = TestServers.of("sqlite", folder);
        database.execute(
                "CREATE TABLE src (day date, amount int)",
                "INSERT INTO src VALUES ('2025-03-01', 10), ('2025-03-01', -4)");
    }

    private void writeFlow(String components) throws IOException {
        writeFlow("\"destinationTable\": \"t\"", components);
    }

    private void writeFlow(String settings, String components) throws IOException {
        shell.write("job.json", """
                {"format": 1, "connections": {"Db": %s}, "tasks": {"Load": {"type": "data-flow", "components": {
                  "Read": {"type": "database-source", "settings": {"connection": "Db", "table": "src",
                    "incremental": true, "incrementalColumn": "day", %s}},
                  %s}}}}""".formatted(database.json(), settings, components));
    }

    /** Returns components that load sales into the table t, and hand refunds to a component of the given type. */
    private static String routing(String type, String settings) {
        return """
                "Route": {"type": "conditional-split", "from": "Read", "settings": {"outputs": [{"name": "Refund", "when": "amount < 0"}]}},
                "Sales": {"type": "database-destination", "from": {"component": "Route", "output": "Default"},
                  "settings": {"connection": "Db", "table": "t", "create": true}},
                "Refunds": {"type": "%s", "from": {"component": "Route", "output": "Refund"}, "settings": {%s}}""".formatted(type, settings);
    }

    private void putTheRefundLast() {
        database.execute(
                "UPDATE src SET day = '2025-03-02' WHERE amount < 0",
                "CREATE TABLE t (day date, amount int)",
                "CREATE TABLE refunds (day date, amount int)");
    }

    /** Runs the package, and returns its errors. */
    private String run() {
        Home home = new Home(shell.path("state"), Checkout.BUILT_INS, Checkout.EXAMPLES);
        PackageFile file = PackageFile.read(shell.path("job.json"));
        StepConfigurer configurer = new StepConfigurer(PLUGINS.load(home.foldersToRun(file.folder())), file.folder());
        RunRequest request = RunRequest.of(file.definition(), configurer, Map.of());
        List<String> errors = new CopyOnWriteArrayList<>();
        RunListener listener = event -> {
            if (event.kind() == EventKind.ON_ERROR) {
                errors.add(event.message());
            }
        };
        try (RunLauncher launcher =
                new RunLauncher(home, file.path(), request, RunOptions.WHOLE_PACKAGE, null, listener, warning -> {})) {
            assertThat(launcher.run().execute()).isEqualTo(errors.isEmpty() ? Outcome.SUCCESS : Outcome.FAILURE);
        }
        return String.join("", errors);
    }

    private void runTwice() throws Exception {
        assertThat(run()).isEmpty();
        assertThat(run()).isEmpty();
    }

    @Test
    void tiedRowsThatWentToAnotherTableAreNotLoadedAgain() throws Exception {
        writeFlow("\"destinationTable\": \"t\", \"allowRepeats\": true", routing("database-destination", REFUNDS));
        assertThat(run()).isEmpty();
        assertThat(run()).contains("both write rows");
        assertThat(database.rows("SELECT amount FROM refunds")).containsExactly("-4");
    }

    @Test
    void appendingRowsThatMissTheWatermarkIsRefused() throws Exception {
        putTheRefundLast();
        for (String components : List.of(
                routing("database-destination", REFUNDS),
                routing("flat-file-destination", "\"path\": \"refunds.csv\", \"append\": true"),
                routing(
                                "sql-command",
                                "\"connection\": \"Db\", \"sql\": \"INSERT INTO refunds VALUES (:day, :amount)\"")
                        + ", \"End\": {\"type\": \"discard\", \"from\": \"Refunds\"}")) {
            writeFlow(components);
            assertThat(run()).contains("\"Refunds\" adds rows that do not all reach \"t\"");
        }
        assertThat(database.rows("SELECT amount FROM t UNION ALL SELECT amount FROM refunds"))
                .isEmpty();
    }

    @Test
    void appendingRowsThatTheTableRefusedIsRefused() throws Exception {
        database.execute("CREATE TABLE t (day date, amount int CHECK (amount > 0))");
        writeFlow("""
                "Write": {"type": "database-destination", "from": "Read", "options": {"onError": "redirect"},
                  "settings": {"connection": "Db", "table": "t"}},
                "Bad": {"type": "flat-file-destination", "from": {"component": "Write", "output": "Error"},
                  "settings": {"path": "bad.csv", "append": true}}""");
        assertThat(run()).contains("\"Bad\" adds rows");
    }

    @Test
    void rowsThatMissTheWatermarkMayBeUpsertedOrReplaceAFile() throws Exception {
        putTheRefundLast();
        writeFlow(routing("flat-file-destination", "\"path\": \"refunds.csv\""));
        assertThat(run()).isEmpty();
        writeFlow(routing("database-destination", REFUNDS + ", \"mode\": \"upsert\", \"keys\": [\"day\"]"));
        runTwice();
        assertThat(database.rows("SELECT amount FROM refunds")).containsExactly("-4");
    }

    @Test
    void aViewOfBothTablesGivesTheWatermarkOfAllRows() throws Exception {
        putTheRefundLast();
        database.execute("CREATE VIEW loaded AS SELECT * FROM t UNION ALL SELECT * FROM refunds");
        writeFlow("\"destinationTable\": \"loaded\"", routing("database-destination", REFUNDS));
        runTwice();
        assertThat(database.rows("SELECT amount FROM loaded")).containsExactlyInAnyOrder("10", "-4");
    }

    @Test
    void aCopyOfTheLoadedRowsMayBeAppended() throws Exception {
        writeFlow("""
                "Copy": {"type": "multicast", "from": "Read"},
                "Order": {"type": "sort", "from": "Copy", "settings": {"keys": [{"column": "day"}]}},
                "Write": {"type": "database-destination", "from": "Order", "settings": {"connection": "Db", "table": "t", "create": true}},
                "Audit": {"type": "database-destination", "from": "Copy", "settings": {%s}}""".formatted(REFUNDS));
        runTwice();
        assertThat(database.rows("SELECT amount FROM refunds")).containsExactlyInAnyOrder("10", "-4");
    }

    @Test
    void aCopyMayBeAppendedIfTheRowsPartAndAllReachTheTable() throws Exception {
        putTheRefundLast();
        String flow = """
                "Audit": {"type": "database-destination", "from": "Read", "settings": {%s}},
                "Route": {"type": "conditional-split", "from": "Read",
                  "settings": {"outputs": [{"name": "Refund", "when": "amount < 0"}]}},
                "Some": {"type": "filter", "from": {"component": "Route", "output": "Refund"},
                  "settings": {"when": "%s"}},
                "Both": {"type": "union-all", "from": [{"component": "Route", "output": "Default"}, "Some"]},
                "Write": {"type": "database-destination", "from": "Both",
                  "settings": {"connection": "Db", "table": "t"}}""";
        writeFlow(flow.formatted(REFUNDS, "amount < -100"));
        assertThat(run()).contains("\"Audit\" adds rows");
        writeFlow(flow.formatted(REFUNDS, "amount < 0"));
        runTwice();
        assertThat(database.rows("SELECT amount FROM refunds")).containsExactlyInAnyOrder("10", "-4");
    }

    @Test
    void aRemovedDuplicateIsNotTakenForNew() throws Exception {
        writeFlow("""
                "Once": {"type": "sort", "from": "Read", "settings": {"keys": [{"column": "day"}], "removeDuplicates": true}},
                "Write": {"type": "database-destination", "from": "Once", "settings": {"connection": "Db", "table": "t", "create": true}}""");
        assertThat(run()).isEmpty();
        assertThat(run()).contains("may combine or drop rows");
        assertThat(database.rows("SELECT amount FROM t")).containsExactly("10");
    }

    @Test
    void anUpsertedTotalCoversAllRowsOfItsDay() throws Exception {
        writeFlow("""
                "Sum": {"type": "aggregate", "from": "Read", "settings": {"groupBy": ["day"], "columns": [{"name": "amount", "column": "amount"}]}},
                "Write": {"type": "database-destination", "from": "Sum",
                  "settings": {"connection": "Db", "table": "t", "create": true, "mode": "upsert", "keys": ["day"]}}""");
        assertThat(run()).isEmpty();
        database.execute("INSERT INTO src VALUES ('2025-03-01', 6)");
        assertThat(run()).isEmpty();
        assertThat(database.rows("SELECT amount FROM t")).containsExactly("12");
    }
}

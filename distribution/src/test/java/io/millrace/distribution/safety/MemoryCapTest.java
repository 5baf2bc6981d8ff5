package io.millrace.distribution.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.distribution.ProcessResult;
import io.millrace.distribution.RunningProcess;
import io.millrace.distribution.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that parallel flows with large computed values stay within a small heap. */
class MemoryCapTest {
    private static final String FLOW = """
            "Flow %1$d": {"type": "data-flow", "components": {
              "Read": {"type": "flat-file-source", "settings": {"path": "in.csv", "columns": [{"name": "v"}]}},
              "Repeat": {"type": "derived-column", "from": "Read",
                         "settings": {"columns": [{"name": "long", "expression": "REPLICATE(v, %2$d)"}]}},
              "Sort": {"type": "sort", "from": "Repeat", "settings": {"keys": [{"column": "v"}]}},
              "Write": {"type": "flat-file-destination", "from": "Sort", "settings": {"path": "out/%1$d.csv", "columns": ["v"]}}}}""";

    private static void write(Shell shell, int flows, int repeats) throws Exception {
        shell.write("in.csv", "v\n" + "abcdefghij\n".repeat(200));
        shell.write(
                "job.json",
                IntStream.range(0, flows)
                        .mapToObj(flow -> FLOW.formatted(flow, repeats))
                        .collect(Collectors.joining(
                                ",",
                                "{\"format\": 1, \"options\": {\"maxConcurrentTasks\": 100}, \"tasks\": {",
                                "}}")));
    }

    private static ProcessResult runCapped(Shell shell) throws Exception {
        try (RunningProcess running = shell.launch("run", "job.json", "--memory", "64m")) {
            return running.awaitExit();
        }
    }

    @Test
    void manyFlowsTakeTurns(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        write(shell, 30, 2_000);

        runCapped(shell).expectStatus(0);

        for (int flow = 0; flow < 30; flow++) {
            assertThat(Files.readAllLines(shell.path("out/" + flow + ".csv"))).hasSize(201);
        }
    }

    /** Java keeps a native buffer for each thread that has read a file, and caps their sum at the heap's size. */
    @Test
    void aHundredFlowsReadALargeFile(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        write(shell, 100, 1);
        shell.write("in.csv", "v\n" + ("x".repeat(11_000) + "\n").repeat(100));

        runCapped(shell).expectStatus(0);

        assertThat(Files.mismatch(shell.path("in.csv"), shell.path("out/99.csv")))
                .isEqualTo(-1);
    }

    @Test
    void parallelFlowsTakeTurnsWithLargeValues(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        String value = "x".repeat(2_000_000);
        shell.write("in.csv", "v\n" + (value + "\n").repeat(3));
        String records = ("{\"v\":\"" + value + "\"}\n").repeat(3);
        shell.write("in.jsonl", records);
        String flows = IntStream.range(0, 12)
                .mapToObj(flow ->
                        """
                        "Flow %1$d": {"type": "data-flow", "components": {
                          "Read": {"type": "%2$s-source", "settings": {"path": "in.%3$s"}},
                          "Sort": {"type": "sort", "from": "Read", "settings": {"keys": [{"column": "v"}]}},
                          "Write": {"type": "json-destination", "from": "Sort", "settings": {"path": "%1$d.jsonl"}}}}""".formatted(flow, flow % 2 == 0 ? "flat-file" : "json", flow % 2 == 0 ? "csv" : "jsonl"))
                .collect(Collectors.joining(","));
        shell.write(
                "job.json", "{\"format\": 1, \"options\": {\"maxConcurrentTasks\": 12}, \"tasks\": {" + flows + "}}");

        try (RunningProcess running = shell.launch("run", "job.json", "--memory", "96m")) {
            running.awaitExit().expectStatus(0);
        }

        for (int flow = 0; flow < 12; flow++) {
            assertThat(Files.mismatch(shell.path("in.jsonl"), shell.path(flow + ".jsonl")))
                    .isEqualTo(-1);
        }
    }

    @Test
    void anAssertWithLargeComputedValuesPassesEachGoodRowOnce(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        shell.write(
                "in.csv",
                IntStream.range(0, 1_000).mapToObj(id -> id + "\n").collect(Collectors.joining("", "id\n", "")));
        shell.write("job.json", """
                {"format": 1, "tasks": {"Flow": {"type": "data-flow", "components": {
                  "Read": {"type": "flat-file-source",
                           "settings": {"path": "in.csv", "columns": [{"name": "id", "type": "int"}]}},
                  "Check": {"type": "assert", "from": "Read", "options": {"onError": "redirect"},
                            "settings": {"leastRows": 900, "mostRows": 900, "rules": [
                              {"that": "id % 10 != 3"}, {"that": "LEN(REPLICATE(\\"x\\", 100000 + id)) > 0"}]}},
                  "Good": {"type": "flat-file-destination", "from": "Check", "settings": {"path": "good.csv"}},
                  "Bad": {"type": "flat-file-destination", "from": {"component": "Check", "output": "Error"},
                          "settings": {"path": "bad.csv"}}}}}}""");

        runCapped(shell).expectStatus(0);

        assertThat(Files.readAllLines(shell.path("good.csv")).stream().skip(1).map(Integer::valueOf))
                .containsExactlyElementsOf(IntStream.range(0, 1_000)
                        .filter(id -> id % 10 != 3)
                        .boxed()
                        .toList());
        assertThat(Files.readAllLines(shell.path("bad.csv"))).hasSize(101);
    }

    @Test
    void aFieldThatCannotBeParsedIsRefusedByName(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        shell.write("in.json", "[{\"id\": 1, \"note\": \"" + "x".repeat(30_000_000) + "\"}]");
        shell.write("job.json", """
                {"format": 1, "tasks": {"Flow": {"type": "data-flow", "components": {
                  "Read": {"type": "json-source", "settings": {"path": "in.json"}},
                  "Write": {"type": "flat-file-destination", "from": "Read", "settings": {"path": "out.csv"}}}}}}""");

        assertThat(runCapped(shell).expectStatus(1).toString())
                .contains("Field \"note\": Its value does not fit in memory.");
    }

    @Test
    void aValueThatCannotFitIsRefusedByName(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        write(shell, 1, 1_500_000);

        assertThat(runCapped(shell).expectStatus(1).toString())
                .contains("Repeat", "Column \"long\": A value of 15.0 MB does not fit in memory.");
    }
}

package io.millrace.distribution.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.database.TestDatabase;
import io.millrace.database.TestServers;
import io.millrace.distribution.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that Limit stops each kind of source, and that the checks which cover the rows before it are still made. */
class LimitFlowTest {
    private static final String ID = "\"columns\": [{\"name\": \"id\", \"type\": \"int\"}]";
    private static final String FLOW = """
            "%1$s": {"type": "data-flow", "after": [%3$s], "components": {
              "Read": %2$s,
              "First": {"type": "limit", "from": "Read", "settings": {"take": 2}},
              "Write": {"type": "flat-file-destination", "from": "First", "settings": {"path": "%1$s.out"}}}}""";
    private static final String PREPARE = """
            "Prepare": {"type": "data-flow", "components": {
              "Read": {"type": "flat-file-source", "settings": {"path": "in.csv.gz", "columns": [{"name": "id"}]}},
              "Book": {"type": "excel-destination", "from": "Read", "settings": {"path": "in.xlsx"}},
              "Table": {"type": "database-destination", "from": "Read",
                        "settings": {"connection": "Db", "table": "t", "create": true}}}}""";

    private static String file(String type, String path, String more) {
        return "{\"type\": \"%s-source\", \"settings\": {\"path\": \"%s\", %s}}".formatted(type, path, more);
    }

    private static String flows(Map<String, String> sources, String after) {
        return sources.entrySet().stream()
                .map(source -> FLOW.formatted(source.getKey(), source.getValue(), after))
                .collect(Collectors.joining(","));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream compressed = new GZIPOutputStream(bytes)) {
            compressed.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static byte[] withWrongChecksum(byte[] gzip) {
        gzip[gzip.length - 8] ^= 1;
        return gzip;
    }

    @Test
    void aBadRowPastTheLimitDoesNotCount(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        String rows = "id\n" + lines(30_000, id -> id == 3 ? "three" : "" + id);
        shell.write("in.csv", rows);
        Files.write(shell.path("in.csv.gz"), gzip(rows));
        shell.write("a1.jsonl", "{\"id\": 1}\n{\"id\": 2}\n{\"id\": \"three\"}\n");
        shell.write("a2.jsonl", "{\"id\": \"four\"}\n");
        shell.write("in.xml", "<a><b><id>1</id></b><b><id>2</id></b><b><id>three</id></b></a>");
        Map<String, String> sources = new LinkedHashMap<>();
        sources.put("plain", file("flat-file", "in.csv", ID));
        sources.put("gzip", file("flat-file", "in.csv.gz", ID));
        sources.put(
                "json",
                file("json", "", "\"severalFiles\": true, \"folder\": \".\", \"pattern\": \"a*.jsonl\", " + ID));
        sources.put("xml", file("xml", "in.xml", "\"recordPath\": \"a.b\", " + ID));
        sources.put("excel", file("excel", "in.xlsx", ID));
        sources.put("table", """
                {"type": "database-source", "settings": {"connection": "Db", "read": "table", "table": "t", %s}}""".formatted(ID));
        shell.write("job.json", """
                {"format": 1, "connections": {"Db": {"type": "sqlite", "settings": {"path": "in.db"}}},
                 "tasks": {%s, %s,
                   "Drop": {"type": "execute-sql", "after": ["table"], "settings": {"connection": "Db", "sql": "DROP TABLE t"}}}}""".formatted(PREPARE, flows(sources, "\"Prepare\"")));

        shell.millrace("run", "job.json").expectStatus(0);

        for (String name : sources.keySet()) {
            assertThat(Files.readAllLines(shell.path(name + ".out"))).as(name).containsExactly("id", "1", "2");
        }
    }

    @Test
    void aWrongChecksumOrARenamedFieldStillFails(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        String records = lines(200_000, id -> "{\"id\": " + id + "}");
        Files.write(
                shell.path("in.csv.gz"),
                withWrongChecksum(
                        gzip("id\n" + records.replaceAll("[^\\d\n]", "").repeat(3))));
        Files.write(shell.path("in.jsonl.gz"), withWrongChecksum(gzip(records)));
        shell.write("renamed.jsonl", lines(9, id -> "{\"key\": " + id + "}") + records);
        Map<String, String> sources = Map.of(
                "csv", file("flat-file", "in.csv.gz", ID),
                "json", file("json", "in.jsonl.gz", ID),
                "renamed", file("json", "renamed.jsonl", ID));
        shell.write("job.json", "{\"format\": 1, \"tasks\": {" + flows(sources, "") + "}}");

        String output = shell.millrace("run", "job.json").expectStatus(1).toString();

        assertThat(output)
                .contains(
                        "in.csv.gz: it is a gzip file or ZIP archive that is damaged",
                        "in.jsonl.gz: it is a gzip file or ZIP archive that is damaged",
                        "the rest has \"key\" in its place");
        assertThat(List.copyOf(sources.keySet())).noneMatch(name -> Files.exists(shell.path(name + ".out")));
    }

    @Test
    void aQueryThatWritesThroughAFunctionOrAViewRunsToItsEnd(@TempDir Path folder) throws Exception {
        TestDatabase database = TestServers.mariadb();
        database.execute(
                "CREATE TABLE seen (id int)",
                "CREATE FUNCTION mark(id int) RETURNS int BEGIN INSERT INTO seen VALUES (id); RETURN id; END",
                "CREATE VIEW marked AS SELECT mark(seq) AS id, repeat('x', 2000) AS padding FROM seq_1_to_20000");
        String source = """
                {"type": "database-source", "settings": {"connection": "Db", "read": "query",
                  "query": "SELECT mark(seq) AS id, repeat('x', 2000) AS padding FROM seq_1_to_20000"}}""";
        String view = """
                {"type": "database-source", "settings": {"connection": "Db", "read": "query",
                  "query": "SELECT * FROM marked"}}""";
        Shell shell = new Shell(folder);

        for (String read : List.of(source, view)) {
            database.execute("DELETE FROM seen");
            shell.write("job.json", """
                    {"format": 1, "connections": {"Db": %s}, "tasks": {%s}}""".formatted(database.json(), flows(Map.of("query", read), "")));

            shell.millrace("run", "job.json").expectStatus(0);

            assertThat(database.rows("SELECT count(*) FROM seen")).containsExactly("20000");
        }
    }
}

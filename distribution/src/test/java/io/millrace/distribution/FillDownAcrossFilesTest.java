package io.millrace.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clean does not fill the blanks of one file or input from another unless it is told to. */
class FillDownAcrossFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"flat-file, csv", "excel, xlsx", "json, json", "parquet, parquet"})
    void severalFilesAreRefusedUntilTheBoundaryIsSettled(String format, String extension) throws Exception {
        Shell shell = new Shell(folder);
        shell.write("a.txt", "id,region\n1,North\n2,\n");
        shell.write("b.txt", "id,region\n3,\n4,South\n");
        shell.write("make.json", """
                {"format": 1, "tasks": {"Make": {"type": "data-flow", "components": {
                  "A": {"type": "flat-file-source", "settings": {"path": "a.txt"}},
                  "B": {"type": "flat-file-source", "settings": {"path": "b.txt"}},
                  "To A": {"type": "%1$s-destination", "from": "A", "settings": {"path": "in/a.%2$s"}},
                  "To B": {"type": "%1$s-destination", "from": "B", "settings": {"path": "in/b.%2$s"}}}}}}""".formatted(format, extension));
        shell.millrace("run", "make.json").expectStatus(0);

        writeFlow(shell, format, "\"fillWithin\": [\"region\"]");
        assertThat(shell.millrace("run", "fill.json").expectStatus(1).toString())
                .contains("Tidy", "filling down \"region\" could carry a value");
        assertThat(shell.path("out.csv")).doesNotExist();

        writeFlow(shell, format, "\"fillWithin\": [\"file\"]");
        shell.millrace("run", "fill.json").expectStatus(0);
        assertThat(Files.readAllLines(shell.path("out.csv")))
                .containsExactly("id,region", "1,North", "2,North", "3,", "4,South");

        writeFlow(shell, format, "\"fillAcrossFiles\": true");
        shell.millrace("run", "fill.json").expectStatus(0);
        assertThat(Files.readAllLines(shell.path("out.csv"))).contains("3,North");
    }

    @Test
    void theInputsOfAUnionAreRefusedUntilTheBoundaryIsSettled() throws Exception {
        Shell shell = new Shell(folder);
        shell.write("a.csv", "id,shop,region\n1,a,North\n2,a,\n");
        shell.write("b.csv", "id,shop,region\n3,b,\n4,b,South\n");

        writeUnion(shell, "\"multicast\"", "");
        assertThat(shell.millrace("run", "fill.json").expectStatus(1).toString())
                .contains("Tidy", "several inputs of \"Both\"");

        writeUnion(shell, "\"multicast\"", "\"shop\"");
        shell.millrace("run", "fill.json").expectStatus(0);
        assertThat(Files.readAllLines(shell.path("out.csv"))).contains("2,a,North", "3,b,");

        writeUnion(shell, "\"sort\", \"settings\": {\"keys\": [{\"column\": \"id\"}]}", "");
        shell.millrace("run", "fill.json").expectStatus(0);
        assertThat(Files.readAllLines(shell.path("out.csv"))).contains("3,b,North");
    }

    private static void writeUnion(Shell shell, String between, String boundary) throws IOException {
        shell.write("fill.json", """
                {"format": 1, "tasks": {"Fill": {"type": "data-flow", "components": {
                  "A": {"type": "flat-file-source", "settings": {"path": "a.csv"}},
                  "B": {"type": "flat-file-source", "settings": {"path": "b.csv"}},
                  "Both": {"type": "union-all", "from": ["A", "B"]},
                  "Between": {"type": %s, "from": "Both"},
                  "Tidy": {"type": "clean", "from": "Between", "settings": {"columns": [{"column": "region", "fillDown": true}], "fillWithin": [%s]}},
                  "Write": {"type": "flat-file-destination", "from": "Tidy", "settings": {"path": "out.csv"}}}}}}""".formatted(between, boundary));
    }

    private static void writeFlow(Shell shell, String format, String boundary) throws IOException {
        shell.write("fill.json", """
                {"format": 1, "tasks": {"Fill": {"type": "data-flow", "components": {
                  "Read": {"type": "%s-source", "settings": {"severalFiles": true, "folder": "in", "pattern": "*", "fileNameColumn": "file"}},
                  "Tidy": {"type": "clean", "from": "Read", "settings": {"columns": [{"column": "region", "fillDown": true}], %s}},
                  "Write": {"type": "flat-file-destination", "from": "Tidy", "settings": {"path": "out.csv", "columns": ["id", "region"]}}}}}}""".formatted(format, boundary));
    }
}

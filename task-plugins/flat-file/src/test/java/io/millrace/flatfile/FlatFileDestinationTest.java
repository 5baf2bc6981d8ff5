package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Schema;
import io.millrace.testkit.Harness;
import io.millrace.testkit.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlatFileDestinationTest {
    private static final Schema SCHEMA = FileColumn.schema(SourceRun.columnsOf("id int", "note text"));

    @TempDir
    Path folder;

    private Result write(String settings, String... notes) {
        List<List<Object>> rows = new ArrayList<>();
        for (String note : notes) {
            rows.add(Arrays.asList(rows.size() + 1, note));
        }
        return Harness.in(folder)
                .input(SCHEMA, rows)
                .run(FlatFileDestination.class, "{\"path\": \"out.csv\"" + settings + "}");
    }

    @Test
    void quotesOnlyWhereNeeded() {
        write("", "crème jar", "a,b", "3\" pipe", "x\ny", "", null, " a;b ");

        assertThat(folder.resolve("out.csv"))
                .content(UTF_8)
                .isEqualTo("id,note\n1,crème jar\n2,\"a,b\"\n3,\"3\"\" pipe\"\n4,\"x\ny\"\n5,\"\"\n6,\n7, a;b \n");
    }

    @Test
    void writesTheChosenColumnsInTheirOrder() {
        write(
                ", \"columns\": [\"note\", \"id\"], \"header\": false, \"separator\": \"||\", \"lineEnd\": \"crlf\"",
                "a|b",
                "c|");

        assertThat(folder.resolve("out.csv")).content(UTF_8).isEqualTo("a|b||1\r\n\"c|\"||2\r\n");
    }

    @Test
    void noRowsLeaveTheHeader() {
        write("");

        assertThat(folder.resolve("out.csv")).content(UTF_8).isEqualTo("id,note\n");
    }

    @Test
    void textOutsideTheEncodingFailsAndLeavesTheOldFile() {
        write(", \"encoding\": \"ISO-8859-1\"", "é");

        assertThat(write(", \"encoding\": \"ISO-8859-1\"", "é", "4 €").errors())
                .singleElement()
                .asString()
                .contains("row 2", "\"note\"", "\"4 €\" cannot be written in ISO-8859-1");
        assertThat(folder.resolve("out.csv")).content(ISO_8859_1).isEqualTo("id,note\n1,é\n");
    }

    @Test
    void badSettingsAreRefusedBeforeTheRun() {
        assertThat(write(", \"separator\": \"\"").errors())
                .singleElement()
                .asString()
                .contains("Give a separator");
        assertThat(write(", \"encoding\": \"x\"").errors())
                .singleElement()
                .asString()
                .contains("no encoding");
        assertThat(write(", \"encoding\": \"ISO-2022-CN\"").errors())
                .singleElement()
                .asString()
                .contains("cannot write");
    }

    @Test
    void theSummaryNamesTheFileAndCountsTheColumns() {
        assertThat(Checks.summary(folder.resolve("orders.csv"), 9)).isEqualTo("orders.csv · 9 columns");
        assertThat(Checks.summary(folder.resolve("orders.csv"), 0)).isEqualTo("orders.csv · all columns");
        assertThat(Checks.summary(Path.of(""), 0)).isEmpty();
    }
}

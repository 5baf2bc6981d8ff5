package io.millrace.flatfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Schema;
import io.millrace.flatfile.destination.FlatFileDestination;
import io.millrace.flatfile.source.FlatFileSource;
import io.millrace.testkit.Harness;
import io.millrace.testkit.Result;
import io.millrace.toolkit.value.DeclaredColumn;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedWidthTest {
    private static final Schema SCHEMA = DeclaredColumn.schema(SourceFixture.columnsOf("id int", "name text"));

    @TempDir
    Path folder;

    private Result read(String content, String format, String more) throws IOException {
        Files.writeString(folder.resolve("in.txt"), content);
        return Harness.in(folder).chunkBytes(8).run(FlatFileSource.class, """
                {"path": "in.txt", "format": "%s"%s,
                 "columns": [{"name": "id", "type": "int", "width": 3}, {"name": "name", "width": 4}]}
                """.formatted(format, more));
    }

    private Result write(String format, String name) {
        return Harness.in(folder)
                .input(SCHEMA, List.of(List.of(7, name), Arrays.asList(null, "x")))
                .run(FlatFileDestination.class, """
                {"path": "out.txt", "format": "%s", "widths": [{"name": "id", "width": 3}, {"name": "name", "width": 4}]}
                """.formatted(format));
    }

    @Test
    void widthsCountCharactersAndPaddingIsDropped() throws IOException {
        assertThat(SourceFixture.table(read("Title\nid name\n  1é😀  \r\n\n    a,b\n", "fixed-width", "")))
                .isEqualTo("id|name / 1|é😀 / null| a,b");
    }

    @Test
    void theLastColumnOfARaggedFileRunsToTheEndOfTheLine() throws IOException {
        assertThat(SourceFixture.table(read("id name\n1  a long name\n2  \n", "ragged-right", "")))
                .isEqualTo("id|name / 1|a long name / 2|null");
    }

    @Test
    void onlyALineOfSpacesAsWideAsTheColumnsIsARow() throws IOException {
        assertThat(SourceFixture.table(read("id name\n       \n\n  \n         \n  1abcd\n", "fixed-width", "")))
                .isEqualTo("id|name / null|null / 1|abcd");
    }

    @ParameterizedTest
    @CsvSource({
        "fixed-width, true, lf",
        "fixed-width, false, crlf",
        "fixed-width, false, none",
        "ragged-right, false, lf"
    })
    void rowsOfNullsReadBack(String format, boolean header, String lineEnd) throws IOException {
        List<Object> nulls = Arrays.asList(null, null);
        List<List<Object>> rows = List.of(nulls, List.of(7, "x"), nulls);
        Harness.in(folder).input(SCHEMA, rows).run(FlatFileDestination.class, """
                {"path": "out.txt", "format": "%s", "header": %s, "lineEnd": "%s",
                 "widths": [{"name": "id", "width": 3}, {"name": "name", "width": 4}]}
                """.formatted(format, header, lineEnd));

        String more = ", \"header\": " + header + ", \"lineEnds\": " + !lineEnd.equals("none");
        assertThat(read(Files.readString(folder.resolve("out.txt")), format, more)
                        .rows())
                .isEqualTo(rows);
    }

    @Test
    void aNullThatWouldBeABlankLineIsRefused() {
        Harness harness = Harness.in(folder).input(SCHEMA, List.of(Arrays.asList(7, null)));
        String settings = """
                {"path": "out.txt", "format": "ragged-right", "widths": [{"name": "name"}], "allowEmptyRows": %s}""";

        assertThat(harness.run(FlatFileDestination.class, settings.formatted(false))
                        .errors())
                .singleElement()
                .asString()
                .contains("blank line", "allowEmptyRows");
        assertThat(harness.run(FlatFileDestination.class, settings.formatted(true))
                        .errors())
                .isEmpty();
        assertThat(folder.resolve("out.txt")).content().isEqualTo("name\n\n");
    }

    @Test
    void rowsMayFollowEachOtherWithoutLineEnds() throws IOException {
        assertThat(SourceFixture.table(read("\uFEFFid name  1é😀    2abcd\n", "fixed-width", ", \"lineEnds\": false")))
                .isEqualTo("id|name / 1|é😀 / 2|abcd");
    }

    @Test
    void aRowOfAnotherLengthNamesTheSettingThatWouldFixIt() throws IOException {
        assertThat(read("id name\n  1ab\n", "fixed-width", "").errors())
                .singleElement()
                .asString()
                .contains("line 2", "\"name\"", "padShortRows");
        assertThat(read("id name\n  1abcde\n", "fixed-width", "").errors())
                .singleElement()
                .asString()
                .contains("line 2", "\"e\"", "ragged-right");
        assertThat(SourceFixture.table(read("id name\n  1ab\n", "fixed-width", ", \"padShortRows\": true")))
                .isEqualTo("id|name / 1|ab");
    }

    @Test
    void linesThatAreEqualInBytesButNotInCharactersNeedTheUnit() throws IOException {
        String content = "id name\n  1abcd\n  2éé\n";

        for (String format : List.of("fixed-width", "ragged-right")) {
            assertThat(read("id name\n123abcd\né4abcd\n", format, ", \"padShortRows\": true")
                            .errors())
                    .singleElement()
                    .asString()
                    .contains("line 3 has 7 bytes", "\"widthUnit\"");
        }
        assertThat(SourceFixture.table(read(content, "fixed-width", ", \"widthUnit\": \"bytes\"")))
                .isEqualTo("id|name / 1|abcd / 2|éé");
        assertThat(SourceFixture.table(read(
                        content.replace("\n", ""), "fixed-width", ", \"widthUnit\": \"bytes\", \"lineEnds\": false")))
                .isEqualTo("id|name / 1|abcd / 2|éé");
        assertThat(read("id name\n  1abcé\n", "fixed-width", ", \"widthUnit\": \"bytes\"")
                        .errors())
                .singleElement()
                .asString()
                .contains("inside a character");
    }

    @Test
    void writesWidthsInBytesOfTheEncoding() {
        Harness.in(folder).input(SCHEMA, List.of(List.of(7, "漢"))).run(FlatFileDestination.class, """
                {"path": "out.txt", "format": "fixed-width", "widthUnit": "bytes", "encoding": "Shift_JIS",
                 "widths": [{"name": "id", "width": 3}, {"name": "name", "width": 4}]}
                """);

        assertThat(folder.resolve("out.txt"))
                .content(Charset.forName("Shift_JIS"))
                .isEqualTo(" idname\n  7漢  \n");
    }

    @Test
    void noRowIsTakenForAHeaderOrATitle() throws IOException {
        assertThat(read("001Ann \n002Bob \n", "fixed-width", "").errors())
                .singleElement()
                .asString()
                .contains("line 1", "\"header\"");
        assertThat(read("001Ann \nid name\n002Bob \n", "fixed-width", "").errors())
                .singleElement()
                .asString()
                .contains("line 1 stands above");
    }

    @Test
    void valuesArePaddedAndNeverCut() {
        write("ragged-right", "a long name");
        assertThat(folder.resolve("out.txt")).content(UTF_8).isEqualTo(" idname\n  7a long name\n   x\n");

        write("fixed-width", "é😀");
        assertThat(write("fixed-width", "abcde").errors())
                .singleElement()
                .asString()
                .contains("\"name\"", "5 characters", "\"width\"");
        assertThat(write("fixed-width", "a\nb").errors())
                .singleElement()
                .asString()
                .contains("line break");
        assertThat(folder.resolve("out.txt")).content(UTF_8).isEqualTo(" idname\n  7é😀  \n   x   \n");
    }
}

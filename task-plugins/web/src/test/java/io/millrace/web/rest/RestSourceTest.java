package io.millrace.web.rest;

import static io.millrace.web.Loopback.drop;
import static io.millrace.web.Loopback.halfThen;
import static io.millrace.web.Loopback.ok;
import static io.millrace.web.Loopback.status;
import static io.millrace.web.Quotes.errorOf;
import static io.millrace.web.Quotes.json;
import static io.millrace.web.Quotes.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.web.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestSourceTest {
    @TempDir
    Path folder;

    @AutoClose
    final Loopback server = new Loopback();

    private Result read(String settings) throws IOException {
        Files.writeString(folder.resolve("s"), "the-secret-key");
        return server.harness(folder, "'signIn': 'api-key', 'key': 'file:s'")
                .variable("Since", "date", "2025-01-31")
                .run(RestSource.class, json("{'connection': 'Api', 'url': 'v1/a'" + settings + "}"));
    }

    @Test
    void followsTheLinkHeaderAndFindsAFieldOfTheLastPage() throws IOException {
        server.on(
                "/v1/a",
                ok("[{'id': 1}]", "Link", "<x>; title=\"a, b; rel=next\"; rel=last, <?p=2,3>; rel=\"prev next\""),
                halfThen(drop()),
                ok("[{'id': 2, 'late': true}]"));

        Result result = read(", 'query': [{'name': 'since', 'variable': 'User::Since'}]");

        assertThat(result.rows()).containsExactly(row(1L, null), row(2L, true));
        assertThat(server.targets()).containsExactly("/v1/a?since=2025-01-31", "/v1/a?p=2,3", "/v1/a?p=2,3");
    }

    @Test
    void aLinkToAnotherOriginGetsNoCredentials() throws IOException {
        try (Loopback other = new Loopback().on("/b", ok("{'data': [{'id': 2}], 'links': {'next': null}}"))) {
            server.on(
                    "*", ok("{'data': [{'id': 1}], 'links': {'next': '" + other.url() + "/b?k=the-secret-key&p=2'}}"));

            assertThat(read(", 'linkField': 'links.next'").rows()).containsExactly(row(1L), row(2L));
            assertThat(server.requests().get(0).header("X-API-Key")).isNotNull();
            assertThat(other.requests().get(0).header("X-API-Key")).isNull();
            assertThat(other.targets()).containsExactly("/b?p=2");
        }
    }

    @Test
    void aCursorLeadsPastAnEmptyPage() throws IOException {
        server.on(
                "*",
                ok("{'items': [], 'c': 'a+b'}"),
                ok("{'c': 7, 'items': [{'id': 1}]}"),
                ok("{'items': [{'id': 2}]}"));

        assertThat(read(", 'paging': 'cursor', 'cursorField': 'c', 'pageParameter': 'after'")
                        .rows())
                .hasSize(2);
        assertThat(server.targets()).containsExactly("/v1/a", "/v1/a?after=a%2Bb", "/v1/a?after=7");
    }

    @Test
    void numbersAndOffsetsGoOnUntilThereIsNothing() throws IOException {
        server.on("*", ok("[1, 2]"), ok("[3]"), status(404, ""), ok("[1, 2]"), ok("[3]"), ok("[]"));

        assertThat(read(", 'paging': 'page-number'").rows()).hasSize(3);
        assertThat(read(", 'paging': 'offset', 'maxPages': 2").rows()).hasSize(3);
        assertThat(server.targets())
                .map(target -> target.replace("/v1/a?", ""))
                .containsExactly("page=1", "page=2", "page=3", "offset=0", "offset=2", "offset=3");
    }

    @Test
    void stopsAtAPageOrALinkThatRepeats() throws IOException {
        server.on("*", ok("{'at': 1, 'data': [{'id': 1}]}"), ok("{'at': 2, 'data': [{'id': 1}]}"));
        Result samePage = read(", 'paging': 'page-number'");
        assertThat(samePage.rows()).hasSize(1);
        assertThat(samePage.warnings()).singleElement().asString().contains("Page 2 repeats");

        server.on("*", ok("[1]", "Link", "<a>; rel=next"));
        assertThat(read("").warnings()).singleElement().asString().contains("leads back");
    }

    @Test
    void pagesThatAreNotReadAreNeverPassedOverInSilence() throws IOException {
        server.on("*", ok("{'results': [{'id': 1}], 'next': '?p=2'}"));
        assertThat(read("").warnings()).singleElement().asString().contains("\"next\" suggests more");
        assertThat(read(", 'linkField': 'nxt'").warnings())
                .singleElement()
                .asString()
                .contains("no field \"nxt\"");

        server.on("*", ok("[1]"), ok("[2]"), ok("[3]"));
        assertThat(errorOf(read(", 'paging': 'offset', 'maxPages': 2"))).contains("maxPages");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <html><title>Log in</title></html> | Log in
            {'error': 'quota'}                 | page 2 has nothing at the record path
            {'data': [{'id'                    | cut short
            ``                                 | answered with nothing
            """)
    void aBadLaterPageFailsTheFlow(String page, String words) throws IOException {
        server.on("*", ok("{'data': [{'id': 1}]}"), ok(page));

        assertThat(errorOf(read(", 'paging': 'page-number'"))).contains(words);
    }

    @Test
    void noContentIsNoRows() throws IOException {
        server.on("*", status(204, ""));

        assertThat(read(", 'columns': [{'name': 'id'}]").rows()).isEmpty();
    }

    @Test
    void postsAQueryAndReadsXml() throws IOException {
        server.on("*", ok("<r><o id='1'/><o id='2'/><more>x</more></r>"), ok("<r><o id='3'/></r>"));

        Result result = read("""
                , 'method': 'post', 'contentType': 'text/xml', 'body': ['<q>{q}</q>'], 'format': 'xml',
                'placeholders': [{'name': 'q', 'value': 'a<b'}], 'paging': 'cursor', 'cursorField': 'r.more'""");

        assertThat(result.rows()).containsExactly(row(1L), row(2L), row(3L));
        assertThat(server.requests()).map(Loopback.Request::body).containsExactly("<q>a&lt;b</q>", "<q>a&lt;b</q>");
    }
}

package io.millrace.web.rest;

import io.millrace.api.Events;
import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.api.data.Variables;
import io.millrace.web.http.Call;
import io.millrace.web.http.HttpSession;
import io.millrace.web.http.Urls;
import io.millrace.web.record.Document;
import io.millrace.web.record.FieldPath;
import io.millrace.web.record.RecordOptions;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Fetches an API's pages until there are no more, or one repeats. */
final class Pager {
    /** Where well-known APIs say that there is more. */
    private static final List<String> USUAL_NEXT_FIELDS = List.of(
            "next",
            "next_page",
            "nextLink",
            "@odata\\.nextLink",
            "links.next",
            "next_cursor",
            "nextCursor",
            "meta.next_cursor",
            "nextPageToken");

    private static final int LARGEST_PAGE_SEARCHED = 8 << 20;

    private final RestSource.Settings settings;
    private final HttpSession session;
    private final PageStore store;
    private final Call request;
    private long fetched;
    private long records;

    Pager(RestSource.Settings settings, HttpSession session, Variables variables, PageStore store) {
        this.settings = settings;
        this.session = session;
        this.store = store;
        this.request = settings.request()
                .call(session, variables, settings.body())
                .preferring(settings.format() == RestSource.Format.JSON ? "application/json" : "application/xml");
    }

    /** Returns the first page alone, for a sample. */
    Document first() throws IOException {
        return fetch(firstCall())
                .orElseThrow(() -> new MillraceException("The API answered that it has no content."))
                .document();
    }

    List<Document> all(Events events) throws IOException {
        Call call = firstCall();
        RecordOptions options = settings.options();
        List<Document> pages = new ArrayList<>();
        Set<URI> asked = new HashSet<>(Set.of(call.url()));
        Set<String> digests = new HashSet<>();
        for (Optional<Page> answer = fetch(call); answer.isPresent(); answer = fetch(call)) {
            Page page = answer.get();
            if (options.recordPath().isBlank()) {
                FieldPath likeliest =
                        options.format().proposePaths(List.of(page.document())).get(0);
                options = options.with(likeliest.toString(), options.columns());
            }
            Page.Content content = page.content(options);
            if (content.count() > 0 && !digests.add(content.digest())) {
                events.warning("Page " + fetched + " repeats an earlier page, so paging stopped before it. If there"
                        + " should be more, check the paging settings.");
                break;
            }
            if (pages.size() == settings.maxPages() && content.count() > 0) {
                throw tooMany();
            }
            pages.add(page.document());
            records += content.count();
            Optional<Call> next = next(call, page, content.count(), options, events);
            if (next.isEmpty()) {
                break;
            }
            call = next.get();
            if (!asked.add(call.url())) {
                events.warning("Page " + fetched + " leads back to a page that was read already, so paging stopped.");
                break;
            }
            if (fetched > settings.maxPages()) {
                throw tooMany();
            }
        }
        events.information(
                "Fetched " + Wording.count(records, "record") + " in " + Wording.count(fetched, "request") + ".");
        return pages;
    }

    private MillraceException tooMany() {
        return new MillraceException("The API has more than " + Wording.count(settings.maxPages(), "page")
                + ". Raise \"maxPages\", or ask for larger pages.");
    }

    private Call firstCall() {
        return switch (settings.paging()) {
            case PAGE_NUMBER -> withParameter("page", String.valueOf(settings.firstPage()));
            case OFFSET -> withParameter("offset", "0");
            default -> request;
        };
    }

    private Call withParameter(String usualName, String value) {
        String name = settings.pageParameter().isBlank() ? usualName : settings.pageParameter();
        return request.at(Urls.with(request.url(), name, value));
    }

    /** Returns nothing if there is no content, or no page of that number after the first. */
    private Optional<Page> fetch(Call call) throws IOException {
        String name = "page " + ++fetched;
        List<Page> answers = new ArrayList<>();
        boolean mayBePastEnd = fetched > 1 && settings.paging() == RestSource.Paging.PAGE_NUMBER;
        session.fetch(mayBePastEnd ? call.accepting(Set.of(404)) : call, reply -> {
            if (reply.status() == 204 || reply.status() == 404) {
                return;
            }
            reply.refusePage("Check the URL and the sign-in.");
            Document document = store.keep(name, reply.body());
            if (document.size() == 0) {
                throw new MillraceException(reply.subject() + " answered with nothing for " + name + ".");
            }
            answers.add(new Page(document, reply.url(), LinkHeader.next(reply.headers("Link"))));
        });
        return answers.stream().findFirst();
    }

    /** A short page is not taken for the last, since servers cut the page size that they are asked for. */
    private Optional<Call> next(Call call, Page page, long count, RecordOptions options, Events events) {
        return switch (settings.paging()) {
            case NONE -> Optional.empty();
            case PAGE_NUMBER ->
                Optional.of(withParameter("page", String.valueOf(settings.firstPage() + fetched)))
                        .filter(next -> count > 0);
            case OFFSET ->
                Optional.of(withParameter("offset", String.valueOf(records))).filter(next -> count > 0);
            case CURSOR ->
                field(page, options, settings.cursorField(), events).map(cursor -> withParameter("cursor", cursor));
            case LINK -> link(page, options, events).map(link -> session.follow(call, page.url(), link));
        };
    }

    private Optional<String> link(Page page, RecordOptions options, Events events) {
        if (!settings.linkField().isBlank()) {
            return field(page, options, settings.linkField(), events);
        }
        boolean hasEnvelope = FieldPath.parse(options.recordPath()).length() > 0;
        if (fetched == 1
                && hasEnvelope
                && page.nextLink().isEmpty()
                && page.document().size() <= LARGEST_PAGE_SEARCHED) {
            USUAL_NEXT_FIELDS.stream()
                    .filter(path -> page.has(options, path))
                    .findFirst()
                    .ifPresent(path -> events.warning("Only the first page was read, but its field "
                            + Wording.quote(path) + " suggests more. Set \"paging\" to follow it, or to \"none\"."));
        }
        return page.nextLink();
    }

    private Optional<String> field(Page page, RecordOptions options, String path, Events events) {
        Optional<String> value = page.field(options, path);
        if (value.isEmpty() && fetched == 1) {
            events.warning("The first page has no field " + Wording.quote(path) + ", so it is taken for the only one.");
        }
        return value.filter(text -> !text.isEmpty());
    }
}

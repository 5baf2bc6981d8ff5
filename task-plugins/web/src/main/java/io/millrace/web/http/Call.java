package io.millrace.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A request, before its connection has signed it. */
public final class Call {
    private final String method;
    private final URI url;
    private final Credentials credentials;
    private final @Nullable Body body;
    private final boolean repeatable;
    private final Set<Integer> otherStatuses;
    private final String accept;

    /** Content that can be sent any number of times. */
    record Body(String type, HttpRequest.BodyPublisher content) {
        static Body text(String type, String text) {
            return new Body(type, HttpRequest.BodyPublishers.ofString(text, UTF_8));
        }

        static Body form(List<Map.Entry<String, String>> fields) {
            return text(
                    "application/x-www-form-urlencoded",
                    fields.stream()
                            .map(field -> Urls.encode(field.getKey()) + "=" + Urls.encode(field.getValue()))
                            .collect(Collectors.joining("&")));
        }
    }

    Call(
            String method,
            URI url,
            Credentials credentials,
            @Nullable Body body,
            boolean repeatable,
            Set<Integer> otherStatuses,
            String accept) {
        this.method = method;
        this.url = url;
        this.credentials = credentials;
        this.body = body;
        this.repeatable = repeatable;
        this.otherStatuses = otherStatuses;
        this.accept = accept;
    }

    static Call get(URI url) {
        return new Call("GET", url, new Credentials(Origin.of(url), Map.of(), Map.of()), null, true, Set.of(), "*/*");
    }

    public URI url() {
        return url;
    }

    /** Returns the same request at another address. Its credentials stay with their origin. */
    public Call at(URI other) {
        return new Call(method, other, credentials, body, repeatable, otherStatuses, accept);
    }

    /** Asks for a media type, unless a header of the user's asks for another. */
    public Call preferring(String type) {
        return new Call(method, url, credentials, body, repeatable, otherStatuses, type);
    }

    Call asGet() {
        return new Call("GET", url, credentials, null, true, otherStatuses, accept);
    }

    Call with(Body content) {
        return new Call(method, url, credentials, content, repeatable, otherStatuses, accept);
    }

    /** Takes some statuses outside 2xx as answers too. */
    public Call accepting(Set<Integer> statuses) {
        return new Call(method, url, credentials, body, repeatable, statuses, accept);
    }

    boolean accepts(int status) {
        return status / 100 == 2 || otherStatuses.contains(status);
    }

    String method() {
        return method;
    }

    boolean isRepeatable() {
        return repeatable;
    }

    Credentials credentials() {
        return credentials;
    }

    /** Builds the request with these credentials, of which the later win. */
    HttpRequest.Builder signedWith(List<Credentials> signatures) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(Map.of("Accept", accept, "Accept-Encoding", "gzip", "User-Agent", "Millrace"));
        if (body != null) {
            headers.put("Content-Type", body.type());
        }
        URI signed = url;
        for (Credentials signature : signatures) {
            signed = signature.addTo(signed, headers);
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(signed);
        headers.forEach((name, value) -> request.header(name, HeaderRules.checked(name, value)));
        // GET() sends no Content-Length, which some servers refuse in a GET.
        return method.equals("GET")
                ? request.GET()
                : request.method(method, body == null ? HttpRequest.BodyPublishers.noBody() : body.content());
    }
}

package io.millrace.web.http;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One step's requests: signs them, retries them and follows their redirects. For one thread. */
public final class HttpSession {
    private static final int MOST_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final @Nullable HttpSettings connection;
    private final Secrets secrets = new Secrets();
    private final Transport transport;
    private final Retries retries;

    /** Reads an answer. If its body breaks off, it may be called again with the answer to a retry. */
    @FunctionalInterface
    public interface Handler {
        void read(Reply reply) throws IOException;
    }

    HttpSession(@Nullable HttpSettings connection, Cancellation cancellation, Consumer<String> onRetry) {
        Policy policy = connection == null ? Policy.USUAL : connection.policy();
        this.connection = connection;
        this.transport = new Transport(policy, cancellation, secrets);
        this.retries = new Retries(policy, cancellation, onRetry);
    }

    Secrets secrets() {
        return secrets;
    }

    URI baseUrl() {
        if (connection == null) {
            throw new MillraceException("Give a whole URL, or choose a connection.");
        }
        return Urls.parse(connection.baseUrl());
    }

    private String shown(URI url) {
        return secrets.mask(Urls.withoutQuery(url.toString()));
    }

    /** Sends a request and hands over the answer, or throws a {@link MillraceException}. */
    public void fetch(Call first, Handler handler) throws IOException {
        Call call = first;
        // Once a chain has been elsewhere, that server chooses the address, so nothing more is signed.
        boolean strayed = false;
        for (int hops = 0; hops <= MOST_REDIRECTS; hops++) {
            Call hop = call;
            boolean signed = !strayed;
            Optional<Call> next = retries.run(hop, () -> attempt(hop, signed, handler));
            if (next.isEmpty()) {
                return;
            }
            call = next.get();
            strayed |= !Origin.of(call.url()).equals(Origin.of(hop.url()));
        }
        throw new MillraceException(shown(first.url()) + " redirects more than " + MOST_REDIRECTS
                + " times. Check the URL and the sign-in.");
    }

    private Optional<Call> attempt(Call call, boolean signed, Handler handler) throws IOException {
        try (Reply reply = sendRenewing(call, signed)) {
            if (call.accepts(reply.status())) {
                handler.read(reply);
                return Optional.empty();
            }
            if (REDIRECTS.contains(reply.status()) && !reply.headers("Location").isEmpty()) {
                return Optional.of(redirect(call, reply));
            }
            throw reply.failure();
        }
    }

    /** A request that was refused as unauthorized had no effect, so even a POST may go again with a new token. */
    private Reply sendRenewing(Call call, boolean signed) throws IOException {
        Reply reply = transport.send(call, signed ? signatures(call) : List.of());
        HttpSettings settings = connectionAt(call.url());
        if (reply.status() != 401
                || !signed
                || settings == null
                || settings.tokenUrl().isEmpty()) {
            return reply;
        }
        reply.close();
        new AccessTokens(settings, transport, retries).discard();
        return transport.send(call, signatures(call));
    }

    private @Nullable HttpSettings connectionAt(URI url) {
        return connection != null && Origin.of(baseUrl()).equals(Origin.of(url)) ? connection : null;
    }

    private List<Credentials> signatures(Call call) throws IOException {
        List<Credentials> signatures = new ArrayList<>();
        HttpSettings settings = connectionAt(call.url());
        if (settings != null) {
            signatures.add(credentialsOf(settings));
        }
        if (call.credentials().origin().equals(Origin.of(call.url()))) {
            signatures.add(call.credentials());
        }
        return signatures;
    }

    private Credentials credentialsOf(HttpSettings settings) throws IOException {
        Map<String, String> headers = new LinkedHashMap<>();
        Map<String, String> query = new LinkedHashMap<>();
        for (HttpSettings.Header header : settings.headers()) {
            headers.put(header.name(), header.secret().isSet() ? secrets.reveal(header.secret()) : header.value());
        }
        switch (settings.signIn()) {
            case NONE -> {}
            case BASIC -> {
                String password = settings.password().isSet() ? secrets.reveal(settings.password()) : "";
                headers.put("Authorization", secrets.basic(settings.user(), password));
            }
            case BEARER -> headers.put("Authorization", "Bearer " + secrets.reveal(settings.token()));
            case API_KEY ->
                (settings.keyIn() == HttpSettings.KeyPlace.HEADER ? headers : query)
                        .put(settings.keyName(), secrets.reveal(settings.key()));
            case OAUTH2_CLIENT_CREDENTIALS ->
                headers.put("Authorization", "Bearer " + new AccessTokens(settings, transport, retries).current());
        }
        return new Credentials(Origin.of(baseUrl()), headers, query);
    }

    private Call redirect(Call call, Reply reply) {
        String location = reply.headers("Location").get(0);
        boolean reads = call.method().equals("GET") || call.method().equals("HEAD");
        if (reply.status() == 301 && !reads) {
            throw new MillraceException(reply.subject() + " answered that it has moved to "
                    + secrets.quote(Urls.withoutQuery(location)) + ". Use that URL.");
        }
        boolean seeOther =
                reply.status() == 303 || (reply.status() == 302 && call.method().equals("POST"));
        return follow(seeOther && !reads ? call.asGet() : call, reply.url(), location);
    }

    /** Returns the request for a link that a page has given, without any secret if it leads to another origin. */
    public Call follow(Call call, URI page, String link) {
        String from = shown(page);
        URI target;
        try {
            target = Urls.resolve(page, link);
        } catch (MillraceException wrong) {
            throw new MillraceException(from + " points to what is not an http or https URL without a password.");
        }
        Origin origin = Origin.of(target);
        if (origin.equals(Origin.of(page)) && origin.equals(call.credentials().origin())) {
            return call.at(target);
        }
        URI bare = Urls.without(target, (name, value) -> secrets.areIn(value));
        String refusal = from + " points to " + shown(target) + ", which was not followed";
        if (Origin.of(page).encrypted() && !origin.encrypted()) {
            throw new MillraceException(refusal + " since it is not encrypted.");
        }
        if (!call.method().equals("GET") && !call.method().equals("HEAD")) {
            throw new MillraceException(
                    refusal + " since a " + call.method() + " goes to no other server. If it should, use that URL.");
        }
        if (secrets.areIn(bare.toString())) {
            throw new MillraceException(refusal + " since it would take a secret to another server.");
        }
        return call.at(bare);
    }
}

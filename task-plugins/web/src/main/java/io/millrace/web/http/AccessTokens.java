package io.millrace.web.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.millrace.api.MillraceException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Fetches OAuth 2 tokens with client credentials (RFC 6749, section 4.4), and keeps them in memory while they last. */
final class AccessTokens {
    private static final int LONGEST_ANSWER = 1 << 20;
    private static final Duration LONGEST_MARGIN = Duration.ofSeconds(60);
    private static final Duration UNSTATED_LIFE = Duration.ofMinutes(5);

    /** Shared by all steps, so that a loop does not ask for a token on each pass. */
    private static final Map<List<String>, Token> KEPT = new ConcurrentHashMap<>();

    private final HttpSettings settings;
    private final Transport transport;
    private final Retries retries;

    private record Token(String value, Instant renewAt) {}

    AccessTokens(HttpSettings settings, Transport transport, Retries retries) {
        this.settings = settings;
        this.transport = transport;
        this.retries = retries;
    }

    String current() throws IOException {
        Token token = KEPT.get(key());
        if (token == null || !Instant.now().isBefore(token.renewAt())) {
            token = fetch();
            KEPT.put(key(), token);
        }
        return transport.secrets().remember(token.value());
    }

    /** Forgets a token that the server has refused. */
    void discard() {
        KEPT.remove(key());
    }

    private List<String> key() {
        return List.of(settings.tokenUrl(), settings.clientId(), clientSecret(), settings.scope(), settings.audience());
    }

    private String clientSecret() {
        return transport.secrets().reveal(settings.clientSecret());
    }

    private Token fetch() throws IOException {
        List<Map.Entry<String, String>> form = new ArrayList<>(List.of(
                Map.entry("grant_type", "client_credentials"),
                Map.entry("scope", settings.scope()),
                Map.entry("audience", settings.audience())));
        form.removeIf(field -> field.getValue().isEmpty());
        Map<String, String> headers = new HashMap<>();
        if (settings.secretInForm()) {
            form.add(Map.entry("client_id", settings.clientId()));
            form.add(Map.entry("client_secret", clientSecret()));
        } else {
            headers.put(
                    "Authorization",
                    transport.secrets().basic(Urls.encode(settings.clientId()), Urls.encode(clientSecret())));
        }
        URI url = Urls.parse(settings.tokenUrl());
        Credentials client = new Credentials(Origin.of(url), headers, Map.of());
        Call call = new Call("POST", url, client, Call.Body.form(form), true, Set.of(), "application/json");
        return retries.run(call, () -> {
            try (Reply reply = transport.send(call, List.of(client))) {
                if (!call.accepts(reply.status())) {
                    throw reply.failure();
                }
                reply.refusePage("Check \"tokenUrl\".");
                return read(reply);
            }
        });
    }

    /** No message quotes the answer, which may hold a token under another name. */
    private static Token read(Reply reply) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser json = new JsonFactory().createParser(reply.text(LONGEST_ANSWER))) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                json.nextToken();
                fields.put(name, json.getValueAsString(""));
                json.skipChildren();
            }
        } catch (JsonProcessingException notJson) {
            fields.clear();
        }
        String value = fields.getOrDefault("access_token", "");
        if (value.isEmpty()) {
            throw new MillraceException(reply.subject() + " answered with no access token. Check \"tokenUrl\".");
        }
        String seconds = fields.getOrDefault("expires_in", "");
        Duration life = seconds.matches("\\d{1,9}") ? Duration.ofSeconds(Long.parseLong(seconds)) : UNSTATED_LIFE;
        Duration margin = Collections.min(List.of(life.dividedBy(10), LONGEST_MARGIN));
        return new Token(value, Instant.now().plus(life).minus(margin));
    }
}

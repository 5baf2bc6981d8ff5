package io.millrace.mail;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.millrace.api.MillraceException;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;

/** Trades client credentials or a refresh token for an OAuth 2 access token. */
final class TokenEndpoint {
    private static final int LARGEST_REPLY = 1 << 20;
    private static final int OK = 200;

    private final SmtpSettings settings;
    private final Secrets secrets;
    private final Aborter aborter;
    private final URI address;
    private final String name;

    TokenEndpoint(SmtpSettings settings, Secrets secrets, Aborter aborter) {
        this.settings = settings;
        this.secrets = secrets;
        this.aborter = aborter;
        address = address(settings.tokenUrl());
        name = "The token service at " + address.getHost();
    }

    /** Parses a token URL, refusing one to which secrets would travel unencrypted. */
    static URI address(String url) {
        String advice = "The token URL must be a whole https address, as in https://login.example.org/token.";
        try {
            URI uri = new URI(url);
            String host = uri.getHost();
            if (host != null
                    && ("https".equalsIgnoreCase(uri.getScheme())
                            || ("http".equalsIgnoreCase(uri.getScheme()) && Loopback.isNamedBy(host)))) {
                return uri;
            }
            throw new MillraceException(advice);
        } catch (URISyntaxException malformed) {
            throw new MillraceException(advice, malformed);
        }
    }

    String fetch(SSLContext tls) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        int status = post(tls, body);
        Map<String, String> reply = textFields(body.toByteArray());
        String token = reply.getOrDefault("access_token", "");
        if (status == OK && !token.isEmpty()) {
            return secrets.remember(token);
        }
        if (reply.containsKey("error")) {
            throw new MillraceException(name + " refused to issue a token: "
                    + secrets.quote(reply.get("error") + " " + reply.getOrDefault("error_description", ""))
                    + ". Check the client ID, the secrets and the scope.");
        }
        throw new MillraceException(
                name + " answered with HTTP status " + status + " and no token. Check the token URL.");
    }

    /** The client follows no redirect, so the secrets go nowhere else. */
    private int post(SSLContext tls, ByteArrayOutputStream body) {
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Accept", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(form()))
                .build();
        CompletableFuture<HttpResponse<Void>> exchange = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
                .build()
                .sendAsync(
                        request,
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(
                                chunk -> chunk.ifPresent(bytes -> append(bytes, body))));
        Closeable cancel = () -> exchange.cancel(true);
        aborter.watch(cancel);
        try {
            // A request's own time-out would end when the headers arrive.
            return exchange.get(settings.timeoutMillis(), TimeUnit.MILLISECONDS).statusCode();
        } catch (ExecutionException | TimeoutException failed) {
            aborter.throwIfAborted();
            throw new MillraceException(NetworkFailures.word(name, failed, secrets));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            aborter.release(cancel);
        }
    }

    private static void append(byte[] bytes, ByteArrayOutputStream body) {
        if (body.size() + bytes.length > LARGEST_REPLY) {
            throw new IllegalStateException("the reply is over 1 MB");
        }
        body.writeBytes(bytes);
    }

    private String form() {
        Map<String, String> fields = new LinkedHashMap<>();
        if (settings.signIn() == SmtpSettings.SignIn.OAUTH2_REFRESH_TOKEN) {
            fields.put("grant_type", "refresh_token");
            fields.put("refresh_token", secrets.reveal(settings.refreshToken()));
        } else {
            fields.put("grant_type", "client_credentials");
        }
        fields.put("client_id", settings.clientId());
        if (settings.clientSecret().isSet()) {
            fields.put("client_secret", secrets.reveal(settings.clientSecret()));
        }
        if (!settings.scope().isEmpty()) {
            fields.put("scope", settings.scope());
        }
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
    }

    /** Returns the fields of a JSON object that are text; none for anything else, such as a page of HTML. */
    private static Map<String, String> textFields(byte[] json) {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                if (parser.nextToken() == JsonToken.VALUE_STRING) {
                    fields.put(parser.currentName(), parser.getText());
                }
                parser.skipChildren();
            }
            return fields;
        } catch (IOException notJson) {
            return Map.of();
        }
    }
}

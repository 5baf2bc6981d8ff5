package io.millrace.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.setting.Secret;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The secrets that a session has sent, to keep them out of messages and away from other servers. */
final class Secrets {
    private static final int LONGEST_QUOTE = 300;

    /** A shorter secret could be part of any URL by chance. */
    private static final int SHORTEST_RECOGNIZED = 8;

    private final Set<String> spellings = new HashSet<>();

    String reveal(Secret secret) {
        return remember(secret.reveal());
    }

    String remember(String secret) {
        if (!secret.isEmpty()) {
            spellings.addAll(List.of(
                    secret,
                    Urls.encode(secret),
                    URLEncoder.encode(secret, UTF_8),
                    Placeholders.inJsonString(secret),
                    Placeholders.inJsonString(secret).replace("/", "\\/")));
        }
        return secret;
    }

    /** Returns the value of a header for Basic sign-in. */
    String basic(String user, String password) {
        return "Basic " + remember(Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    boolean isEmpty() {
        return spellings.isEmpty();
    }

    boolean areIn(String text) {
        return spellings.contains(text)
                || spellings.stream()
                        .anyMatch(secret -> secret.length() >= SHORTEST_RECOGNIZED && text.contains(secret));
    }

    String mask(String text) {
        String safe = text;
        for (String secret : spellings.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            safe = safe.replace(secret, "***");
        }
        return safe;
    }

    /** Returns a server's words, which may echo the request, on one short line. */
    String quote(String words) {
        String safe = mask(words).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return safe.length() > LONGEST_QUOTE ? safe.substring(0, LONGEST_QUOTE) + "..." : safe;
    }
}

package io.millrace.mail;

import io.millrace.api.setting.Secret;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Remembers the secrets of one sign-in, to keep them out of messages that quote a server, which may echo them. */
final class Secrets {
    private static final String MASK = "***";
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{2,}={0,2}");
    private static final int LONGEST_QUOTE = 400;

    private final List<String> known = new ArrayList<>();

    String reveal(Secret secret) {
        return remember(secret.reveal());
    }

    String remember(String secret) {
        if (!secret.isEmpty()) {
            known.add(secret);
        }
        return secret;
    }

    /** Returns a server's words on one line, without any secret in any spelling in which it was sent. */
    String quote(String reply) {
        String safe = reply;
        for (String secret : known) {
            safe = BASE64.matcher(safe).replaceAll(word -> encodes(word.group(), secret) ? MASK : word.group());
            safe = safe.replace(secret, MASK).replace(URLEncoder.encode(secret, StandardCharsets.UTF_8), MASK);
        }
        safe = safe.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return "\"" + (safe.length() > LONGEST_QUOTE ? safe.substring(0, LONGEST_QUOTE) + "..." : safe) + "\"";
    }

    private static boolean encodes(String word, String secret) {
        try {
            return new String(Base64.getDecoder().decode(word), StandardCharsets.UTF_8).contains(secret);
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }
}

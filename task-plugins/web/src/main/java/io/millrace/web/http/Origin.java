package io.millrace.web.http;

import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;

/** The scheme, host and port of a URL. Credentials belong to one, and go to no other. */
record Origin(boolean encrypted, String host, int port) {
    static final String OVERHEARD = "Secrets would cross the network unencrypted. Use https://, or a connection with"
            + " \"allowUnencrypted\" turned on.";

    private static final Pattern THIS_MACHINE = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    static Origin of(URI url) {
        boolean encrypted = url.getScheme().equalsIgnoreCase("https");
        int usualPort = encrypted ? 443 : 80;
        return new Origin(
                encrypted, url.getHost().toLowerCase(Locale.ROOT), url.getPort() < 0 ? usualPort : url.getPort());
    }

    /** Returns whether others on the network could read a request. */
    boolean isOverheard() {
        return !encrypted && !THIS_MACHINE.matcher(host).matches();
    }
}

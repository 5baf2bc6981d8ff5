package io.millrace.mail;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Words what goes wrong on the way to any server. */
final class NetworkFailures {
    /** How Angus Mail's socket starts the message of an otherwise plain IOException. */
    private static final String WRITE_TIMED_OUT = "Write timed out";

    private NetworkFailures() {}

    /** Takes the server as the subject of a sentence. */
    static String word(String server, Throwable failure, Secrets secrets) {
        List<Throwable> chain = causes(failure);
        Throwable root = chain.get(chain.size() - 1);
        String detail = secrets.quote(
                Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()));
        if (has(chain, UnknownHostException.class, UnresolvedAddressException.class)) {
            return server + " was not found. Check its name.";
        }
        if (has(chain, SocketTimeoutException.class, TimeoutException.class)
                || chain.stream()
                        .anyMatch(cause -> String.valueOf(cause.getMessage()).startsWith(WRITE_TIMED_OUT))) {
            return server
                    + " did not answer in time. Check the port and whether it expects TLS, or raise the time-out.";
        }
        if (has(chain, ConnectException.class, NoRouteToHostException.class)) {
            return server + " cannot be reached. Check its name and port, and that no firewall is in the way.";
        }
        if (has(chain, CertificateExpiredException.class, CertificateNotYetValidException.class)) {
            return server + " has a certificate that is out of date: " + detail
                    + ". Have it renewed, or check this machine's clock.";
        }
        if (has(chain, CertPathBuilderException.class, CertPathValidatorException.class)) {
            return server + " has a certificate that is not trusted. If a private authority issued it, choose that"
                    + " authority's certificate file as the trusted certificate.";
        }
        if (has(chain, CertificateException.class)) {
            return server + " has a certificate that does not fit it: " + detail
                    + ". Use the name that is in the certificate.";
        }
        if (has(chain, SSLException.class)) {
            return server + " failed to speak TLS: " + detail + ". Check the port and whether it expects TLS.";
        }
        return server + " did not complete the exchange: " + detail + ".";
    }

    static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    }

    private static boolean has(List<Throwable> chain, Class<?>... types) {
        return chain.stream().anyMatch(cause -> Stream.of(types).anyMatch(type -> type.isInstance(cause)));
    }
}

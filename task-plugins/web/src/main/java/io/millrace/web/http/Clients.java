package io.millrace.web.http;

import io.millrace.api.MillraceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The JDK's clients, which cannot be closed and so are shared: one for each set of trusted certificates. */
final class Clients {
    private static final Map<List<Certificate>, HttpClient> BY_TRUST = new ConcurrentHashMap<>();

    private Clients() {}

    /** Returns a client that follows no redirect and keeps no cookie, and uses the JVM's proxy settings. */
    static HttpClient trusting(@Nullable Path certificates) {
        return BY_TRUST.computeIfAbsent(
                certificates == null ? List.of() : read(certificates),
                added -> HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .sslContext(context(added))
                        .build());
    }

    private static List<Certificate> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            List<Certificate> found =
                    List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(in));
            if (found.isEmpty()) {
                throw new CertificateException("empty");
            }
            return found;
        } catch (CertificateException wrong) {
            throw new MillraceException(file + " holds no certificate. Choose a PEM or DER file.", wrong);
        } catch (IOException e) {
            throw MillraceException.cannot("read", file, e);
        }
    }

    /** Not Java's default context, which any script could have replaced with one that checks nothing. */
    private static SSLContext context(List<Certificate> added) {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init((KeyStore) null);
            if (!added.isEmpty()) {
                List<Certificate> all = new ArrayList<>(added);
                all.addAll(List.of(((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers()));
                KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
                store.load(null, null);
                for (Certificate certificate : all) {
                    store.setCertificateEntry(String.valueOf(store.size()), certificate);
                }
                trust.init(store);
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException failed) {
            throw new MillraceException("Cannot set up TLS: " + failed.getMessage() + ".", failed);
        }
    }
}

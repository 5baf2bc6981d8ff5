package io.millrace.mail;

import io.millrace.api.MillraceException;
import io.millrace.api.setting.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Whose certificates a connection accepts: Java's authorities, and those in the user's file. */
final class Trust {
    private Trust() {}

    static SSLContext context(InputFile trusted) {
        try {
            // Not Java's default context, which any script could have replaced with one that checks nothing.
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers(trusted.isSet() ? withJavasOwn(read(trusted.path())) : null), null);
            return context;
        } catch (GeneralSecurityException | IOException failed) {
            throw new MillraceException("Cannot set up TLS: " + failed.getMessage() + ".", failed);
        }
    }

    private static KeyStore withJavasOwn(Collection<? extends Certificate> added)
            throws GeneralSecurityException, IOException {
        List<Certificate> certificates = new ArrayList<>(added);
        for (TrustManager manager : managers(null)) {
            if (manager instanceof X509TrustManager x509) {
                certificates.addAll(List.of(x509.getAcceptedIssuers()));
            }
        }
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (int i = 0; i < certificates.size(); i++) {
            store.setCertificateEntry("authority " + i, certificates.get(i));
        }
        return store;
    }

    private static TrustManager[] managers(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }

    private static Collection<? extends Certificate> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            Collection<? extends Certificate> certificates =
                    CertificateFactory.getInstance("X.509").generateCertificates(in);
            if (certificates.isEmpty()) {
                throw new CertificateException("empty");
            }
            return certificates;
        } catch (CertificateException failed) {
            throw new MillraceException(
                    file + " holds no certificate. Choose a PEM or DER file as the trusted certificate.", failed);
        } catch (IOException failed) {
            throw MillraceException.cannot("read", file, failed);
        }
    }
}

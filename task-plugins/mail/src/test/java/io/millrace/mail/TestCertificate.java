package io.millrace.mail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed certificate for the name localhost, and so not for 127.0.0.1. It is made once for all tests. */
record TestCertificate(Path keyStore, Path file, SSLContext server) {
    static final String PASSWORD = "changeit";
    static final TestCertificate LOCALHOST = create();

    private static TestCertificate create() {
        try {
            Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "certificate");
            Path keyStore = folder.resolve("server.p12");
            String keytool =
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
            new ProcessBuilder(List.of(
                            keytool,
                            "-genkeypair",
                            "-alias",
                            "server",
                            "-keyalg",
                            "EC",
                            "-dname",
                            "CN=localhost",
                            "-ext",
                            "san=dns:localhost",
                            "-keystore",
                            keyStore.toString(),
                            "-storepass",
                            PASSWORD))
                    .start()
                    .waitFor();
            KeyStore keys = KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray());
            KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            managers.init(keys, PASSWORD.toCharArray());
            SSLContext server = SSLContext.getInstance("TLS");
            server.init(managers.getKeyManagers(), null, null);
            Path file = Files.write(
                    folder.resolve("server.der"), keys.getCertificate("server").getEncoded());
            return new TestCertificate(keyStore, file, server);
        } catch (IOException | GeneralSecurityException | InterruptedException failed) {
            throw new AssertionError(failed);
        }
    }
}

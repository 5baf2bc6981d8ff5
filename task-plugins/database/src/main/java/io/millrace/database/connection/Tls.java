package io.millrace.database.connection;

/** How a connection to a server is encrypted. */
public enum Tls {
    AUTOMATIC("Verified, except on this machine"),
    VERIFIED("Verified"),
    UNVERIFIED("Encrypted, any certificate"),
    OFF("Off");

    private final String label;

    Tls(String label) {
        this.label = label;
    }

    @Override
    public String toString() {
        return label;
    }
}

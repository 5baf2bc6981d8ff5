package io.millrace.core.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class KeychainTest {
    /** Another system's tool is as good as none. */
    private final Keychain missing =
            new Keychain(System.getProperty("os.name").startsWith("Mac") ? KeychainTool.WINDOWS : KeychainTool.MACOS);

    @Test
    void withoutAKeychainTheProcessHoldsTheSecret() {
        assertThat(missing.store("keychain-test", "tröt 1")).isFalse();

        Secrets secrets = new Secrets();
        assertThat(secrets.named("keychain:keychain-test", Path.of("")).reveal())
                .isEqualTo("tröt 1");
        assertThat(secrets.mask("a tröt 1")).isEqualTo("a " + Secrets.MASK);
    }

    @Test
    void aMissingEntryOrABadNameIsExplained() {
        assertThatThrownBy(() -> missing.read("never-stored")).hasMessageContaining("no entry \"never-stored\"");
        assertThatThrownBy(() -> missing.store("a b", "x")).hasMessageContaining("letters, digits");
    }
}

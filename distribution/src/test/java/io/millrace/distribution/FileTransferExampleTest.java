package io.millrace.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTransferExampleTest {
    @Test
    void fetchesNothingUntilAServerIsNamed(@TempDir Path scratch) throws Exception {
        Shell shell = new Shell(scratch);

        Finished run = shell.millrace("run", Shell.example("file-transfer/fetch.json"), "--param", "out=out")
                .expectStatus(0);

        assertThat(run.out()).anyMatch(line -> line.contains("No server is named"));
        assertThat(shell.path("out")).doesNotExist();
    }
}

package io.millrace.core.staging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
    @Test
    void removesOnlyWhatAnEndedProcessHasLeft(@TempDir Path temporary) throws IOException {
        ScratchFolder alive = new ScratchFolder(temporary);
        Path killed = Files.createDirectories(temporary.resolve("millrace-scratch-1/copies"))
                .getParent();
        Files.writeString(killed.resolve("copies/a.jar"), "left");
        Files.writeString(killed.resolve("lock"), "x");
        Path starting = Files.createDirectory(temporary.resolve("millrace-scratch-2"));
        Files.createFile(starting.resolve("lock"));

        ScratchFolder next = new ScratchFolder(temporary);

        assertThat(killed).doesNotExist();
        assertThat(temporary.toFile().list()).hasSize(3);
        alive.remove();
        next.remove();
        assertThat(temporary.toFile().list()).containsExactly("millrace-scratch-2");
    }
}

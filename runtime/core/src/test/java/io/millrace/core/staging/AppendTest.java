package io.millrace.core.staging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.MillraceException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class AppendTest {
    @TempDir
    Path folder;

    /** Another process, which adds as many bytes as it is told to a file, and waits to be killed. */
    static final class Appender {
        private Appender() {}

        public static void main(String[] arguments) throws IOException {
            try (Staging staging = new Staging(file -> {})) {
                staging.append(Path.of(arguments[0])).write(new byte[Integer.parseInt(arguments[1])]);
                System.out.println("holding");
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (MillraceException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    private static List<String> appender(Path file, int bytes) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                Appender.class.getName(),
                file.toString(),
                String.valueOf(bytes));
    }

    private static void append(Path file, char letter) {
        try (Staging staging = new Staging(busy -> {})) {
            staging.append(file).write(letter);
            staging.prepare();
            staging.commit(done -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path killedWhileAppending() throws Exception {
        Path file = Files.writeString(folder.resolve("a.txt"), "old");
        Process process = new ProcessBuilder(appender(file, 5)).start();
        try {
            assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("holding");
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertThat(file).hasSize(8);
        return file;
    }

    @Test
    void whatWasNotCommittedIsCutOffEvenAfterAnInterrupt() throws IOException {
        Path file = folder.resolve("a.txt");
        append(file, 'a');
        append(file, 'b');
        try (Staging staging = new Staging(busy -> {})) {
            staging.append(file).write('x');
            staging.append(folder.resolve("new.txt")).write('x');
            Thread.currentThread().interrupt();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(file).hasContent("ab");
        assertThat(folder.toFile().list()).containsExactly("a.txt");
    }

    @Test
    void theNextWriterCutsOffWhatAKilledOneAdded() throws Exception {
        Path file = killedWhileAppending();
        append(file, '!');
        assertThat(file).hasContent("old!");
        assertThat(folder.toFile().list()).containsExactly("a.txt");
    }

    @Test
    void aFileThatWasReplacedAfterTheKillIsNotCut() throws Exception {
        Path file = Files.writeString(killedWhileAppending(), "restored");
        append(file, '!');
        assertThat(file).hasContent("restored!");
    }

    /** A limit on a file's size fails a write part of the way through, as a full disk does. */
    @ParameterizedTest
    @ValueSource(strings = {"old", ""})
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void runningOutOfRoomLeavesTheOldContent(String old) throws Exception {
        Path file = Files.writeString(folder.resolve("a.txt"), old);
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 8 && exec \"$@\"", "sh"));
        command.addAll(appender(file, 100_000));
        Process process = new ProcessBuilder(command).start();
        try {
            assertThat(process.inputReader(UTF_8).readLine()).startsWith("Cannot write " + file.toRealPath());
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertThat(file).hasContent(old);
        assertThat(folder.toFile().list()).containsExactly("a.txt");
    }
}

package io.millrace.control.filesystem;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.millrace.api.MillraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Adds text to the end of a file in one piece. */
final class Appender {
    private Appender() {}

    static void append(Path file, String text) throws IOException, InterruptedException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new MillraceException(file + " is not a file. Check the path.");
        }
        Targets.createParent(file);
        // A file lock only keeps other processes out.
        PathLocks.holding(file, () -> {
            try (FileChannel channel = FileChannel.open(file, CREATE, APPEND)) {
                channel.lock();
                writeOrCutBack(channel, ByteBuffer.wrap(text.getBytes(UTF_8)));
            }
        });
    }

    private static void writeOrCutBack(FileChannel channel, ByteBuffer bytes) throws IOException {
        long length = channel.size();
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            if (channel.isOpen()) {
                channel.truncate(length);
            }
            throw e;
        }
    }
}

package io.millrace.core.staging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Bytes that are added to the target itself, so that it is never copied. Until the commit, a note beside it holds its old
 * length, by which this run or the next cuts it back. Only the holder of the target's lock touches the note.
 */
final class Append {
    private static final int FINGERPRINT_BYTES = 4096;
    private static final Pattern NOTE = Pattern.compile("(\\d{1,18}) (\\d{1,10})\n");

    private final Path note;
    private final FileChannel channel;

    /** The note is on the disk before the first byte is added. */
    Append(Path target, Path note) throws IOException {
        this.note = note;
        try (RandomAccessFile file = new RandomAccessFile(target.toFile(), "r")) {
            Files.writeString(
                    note, file.length() + " " + fingerprint(file, file.length()) + "\n", CREATE_NEW, WRITE, SYNC);
        }
        this.channel = FileChannel.open(target, APPEND);
    }

    /** Undoes the append of a note, if there is one. A target that has been replaced since is left alone. */
    static void cutBack(Path target, Path note) throws IOException {
        if (!Files.exists(note)) {
            return;
        }
        // Neither of these streams minds an interrupt, which is how Stop arrives.
        String text;
        try (InputStream input = new FileInputStream(note.toFile())) {
            text = new String(input.readNBytes(FINGERPRINT_BYTES), ISO_8859_1);
        }
        Matcher old = NOTE.matcher(text);
        if (old.matches() && Files.exists(target)) {
            long length = Long.parseLong(old.group(1));
            try (RandomAccessFile file = new RandomAccessFile(target.toFile(), "rw")) {
                if (file.length() > length && fingerprint(file, length) == Long.parseLong(old.group(2))) {
                    file.setLength(length);
                    file.getFD().sync();
                }
            }
        }
        Files.delete(note);
    }

    /** Sums up the last bytes before a length. */
    private static long fingerprint(RandomAccessFile file, long length) throws IOException {
        byte[] last = new byte[(int) Math.min(length, FINGERPRINT_BYTES)];
        file.seek(length - last.length);
        file.readFully(last);
        CRC32 sum = new CRC32();
        sum.update(last);
        return sum.getValue();
    }

    FileChannel channel() {
        return channel;
    }

    void commit() throws IOException {
        Files.delete(note);
    }
}

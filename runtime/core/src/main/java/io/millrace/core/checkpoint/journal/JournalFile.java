package io.millrace.core.checkpoint.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.core.json.Json;
import io.millrace.core.json.JsonDocument;
import io.millrace.core.staging.WorkFiles;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The append-only file of JSON lines that stores a checkpoint. Each append is one write, so a kill loses no completed
 * append. It uses a stream, since an interrupt would close a channel.
 */
public final class JournalFile implements AutoCloseable {
    private static final long SLACK_BYTES = 4 << 20;

    private final FileOutputStream out;
    private final long firstLength;
    private final StringBuilder pending = new StringBuilder();
    private long length;
    private volatile @Nullable Path folder;

    /** Creates the file with these lines, atomically replacing any existing one. */
    JournalFile(Path file, List<String> lines, boolean durably) throws IOException {
        Path draft = temporaryFileOf(file);
        try (FileOutputStream whole = new FileOutputStream(draft.toFile())) {
            OutputStream buffered = new BufferedOutputStream(whole);
            for (String line : lines) {
                buffered.write(line.getBytes(UTF_8));
                buffered.write('\n');
            }
            buffered.flush();
            if (durably) {
                whole.getFD().sync();
            }
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        if (durably) {
            WorkFiles.syncFolder(Objects.requireNonNull(file.getParent()));
        }
        this.folder = durably ? null : file.getParent();
        this.firstLength = Files.size(file);
        this.length = firstLength;
        this.out = new FileOutputStream(file.toFile(), true);
    }

    static Path temporaryFileOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".new");
    }

    /** Reads all lines, except a truncated last one; or throws {@link MillraceException}. */
    public static List<Json> read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        List<Json> lines = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] == '\n') {
                lines.add(
                        JsonDocument.parse(Arrays.copyOfRange(bytes, start, at)).root());
                start = at + 1;
            }
        }
        return lines;
    }

    /** Returns the first line alone. */
    public static Json readHeader(Path file) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            return JsonDocument.parse(
                            Objects.requireNonNullElse(lines.readLine(), "").getBytes(UTF_8))
                    .root();
        }
    }

    /** Appends lines. With {@code later}, they are buffered until the next write. */
    void add(List<String> lines, boolean later) throws IOException {
        for (String line : lines) {
            pending.append(line).append('\n');
        }
        if (!later) {
            flush();
        }
    }

    void flush() throws IOException {
        byte[] bytes = pending.toString().getBytes(UTF_8);
        pending.setLength(0);
        out.write(bytes);
        length += bytes.length;
    }

    /** Returns whether the file has grown enough to be worth rewriting. */
    boolean needsCompaction() {
        return length > 2 * firstLength + SLACK_BYTES;
    }

    void sync() throws IOException {
        out.getFD().sync();
        Path unsynced = folder;
        if (unsynced != null) {
            WorkFiles.syncFolder(unsynced);
            folder = null;
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
